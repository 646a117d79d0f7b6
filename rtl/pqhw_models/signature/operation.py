"""The bases of a signature scheme's operations."""

from collections.abc import Mapping
from typing import ClassVar

from pqhw_models.byte_operation import ByteOperation, as_bytes
from pqhw_models.interface import InputError, Link, Values

MAX_CONTEXT_BYTES = 255
"""FIPS 204 and FIPS 205 encode the length of `ctx` in one byte."""


class SignatureOperation(ByteOperation):
    """`keygen`, `sign` or `verify`. A subclass gives the sizes, `reference` and `cases`.

    In `input_sizes`, a message has the size None, and so has `ctx` if the scheme has a context.
    A call may leave `ctx` out; the core then gets an empty packet for it.
    """

    operation_names: ClassVar[tuple[str, ...]] = ("keygen", "sign", "verify")
    """In the order of their codes in `tuser`. A scheme with more operations extends it."""

    def user(self) -> int:
        return self.operation_names.index(self.name)

    def check(self, inputs: Values) -> None:
        super().check(self._with_context(inputs))
        length = len(inputs.get("ctx", "")) // 2
        if length > MAX_CONTEXT_BYTES:
            raise InputError(f"ctx has {length} bytes; it may have at most {MAX_CONTEXT_BYTES}")

    def send(self, link: Link, inputs: Values) -> None:
        super().send(link, self._with_context(inputs))

    def input_bytes(self, inputs: Values) -> dict[str, bytes]:
        """The inputs as byte strings, for `reference`. A `ctx` that was left out is empty."""
        return as_bytes(self._with_context(inputs))

    def _with_context(self, inputs: Values) -> Values:
        return {"ctx": "", **inputs} if "ctx" in self.input_sizes() else inputs


class VerifyOperation(SignatureOperation):
    """An operation that the core answers with one byte: 1 if the signature is valid, else 0."""

    name = "verify"

    def output_sizes(self) -> Mapping[str, int]:
        return {"valid": 1}

    def refusal_packets(self) -> tuple[bytes, ...]:
        """The same answer as for any other invalid signature."""
        return (b"\0",)

    def receive(self, link: Link) -> Values:
        verdict = link.receive(1)
        # Any other byte is returned as hex, so it matches neither True nor False.
        return {"valid": {b"\0": False, b"\1": True}.get(verdict, verdict.hex())}
