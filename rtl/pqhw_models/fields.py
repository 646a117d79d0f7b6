"""Checks on the fields of a user's call."""

import re
import reprlib

from pqhw_models.interface import InputError, Values


def check_names(inputs: Values, *names: str) -> None:
    """Requires exactly these inputs."""
    wanted = ", ".join(names)
    for name in inputs:
        if name not in names:
            raise InputError(f"unknown input {reprlib.repr(name)}; the inputs are {wanted}")
    for name in names:
        if name not in inputs:
            raise InputError(f"input {name} is missing; the inputs are {wanted}")


def check_polynomial(inputs: Values, name: str, length: int, low: int, high: int) -> None:
    """Requires a list of `length` integers, each from `low` to `high`."""
    value = inputs[name]
    if not isinstance(value, list):
        raise InputError(f"{name} must be an array of {length} integers, lowest degree first")
    if len(value) != length:
        raise InputError(f"{name} has {len(value)} coefficients; it must have {length}")
    for degree, coefficient in enumerate(value):
        _check_range(f"{name}[{degree}]", coefficient, low, high)


def check_positions(inputs: Values, name: str, count: int, n: int) -> None:
    """Requires a list of `count` bit positions, each below `n`."""
    value = inputs[name]
    if not isinstance(value, list):
        raise InputError(f"{name} must be an array of {count} positions, each from 0 to {n - 1}")
    if len(value) != count:
        raise InputError(f"{name} has {len(value)} positions; it must have {count}")
    for place, position in enumerate(value):
        _check_range(f"{name}[{place}]", position, 0, n - 1)


def check_integer(inputs: Values, name: str, low: int, high: int) -> None:
    """Requires an integer from `low` to `high`."""
    _check_range(name, inputs[name], low, high)


def check_bytes(inputs: Values, name: str, length: int | None = None) -> None:
    """Requires a hex string of `length` bytes, or of any length if that is None."""
    value = inputs[name]
    if not isinstance(value, str):
        raise InputError(f"{name} is {reprlib.repr(value)}; it must be a string of hex digits")
    if stray := re.search(r"[^0-9a-fA-F]", value):
        raise InputError(f"{name} is not hex: character {stray.start() + 1} is {stray[0]!r}")
    if len(value) % 2:
        raise InputError(f"{name} has an odd number of hex digits; a byte takes two")
    if length is not None and len(value) != 2 * length:
        raise InputError(f"{name} has {len(value) // 2} bytes; it must have {length}")


def check_binary_polynomial(inputs: Values, name: str, n: int) -> None:
    """Requires `n` bits as a hex string, lowest degree first, with the spare bits zero."""
    check_bytes(inputs, name, (n + 7) // 8)
    degree = int.from_bytes(bytes.fromhex(inputs[name]), "little").bit_length() - 1
    if degree >= n:
        raise InputError(f"{name} has bit {degree} set; the bits from {n} up must be zero")


def _check_range(label: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InputError(
            f"{label} is {reprlib.repr(value)}; it must be an integer from {low} to {high}"
        )
