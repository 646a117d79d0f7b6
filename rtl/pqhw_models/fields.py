"""Checks on the fields of a user's call."""

import reprlib

from pqhw_models.interface import InputError, Values


def check_names(inputs: Values, *names: str) -> None:
    wanted = ", ".join(names)
    for name in inputs:
        if name not in names:
            raise InputError(f"unknown input {reprlib.repr(name)}; the inputs are {wanted}")
    for name in names:
        if name not in inputs:
            raise InputError(f"input {name} is missing; the inputs are {wanted}")


def check_polynomial(inputs: Values, name: str, length: int, low: int, high: int) -> None:
    value = inputs[name]
    if not isinstance(value, list):
        raise InputError(f"{name} must be an array of {length} integers, lowest degree first")
    if len(value) != length:
        raise InputError(f"{name} has {len(value)} coefficients; it must have {length}")
    for degree, coefficient in enumerate(value):
        if type(coefficient) is not int or not low <= coefficient <= high:
            raise InputError(
                f"{name}[{degree}] is {reprlib.repr(coefficient)}; "
                f"it must be an integer from {low} to {high}"
            )
