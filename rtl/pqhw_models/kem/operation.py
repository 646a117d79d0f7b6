"""The base of a KEM's operations."""

from pqhw_models.byte_operation import ByteOperation, as_bytes, as_values, flip_bit

__all__ = ["OPERATIONS", "KemOperation", "as_bytes", "as_values", "flip_bit"]

OPERATIONS = ("keygen", "encaps", "decaps")
"""In the order of their codes in `tuser`."""


class KemOperation(ByteOperation):
    """`keygen`, `encaps` or `decaps`. A subclass gives the sizes, `reference` and `cases`."""

    def user(self) -> int:
        return OPERATIONS.index(self.name)
