"""The base of operations whose inputs and outputs are byte strings, one packet for each."""

from abc import abstractmethod
from collections.abc import Mapping

from pqhw_models.fields import check_bytes, check_names
from pqhw_models.interface import Link, Operation, Values

BYTE_PACKETS = "Each field is one packet, first byte lowest, in whole-bus beats. Sizes are bytes."
OPS_PARAM = {"ops": "`all` (the default), or the name of the core's only operation."}
"""These two describe a model of byte operations, for its `summary` and its `params`."""


class ByteOperation(Operation):
    """Checks and drives a call from the sizes of its fields.

    The design parameter `ops`, if the core has it, is `all` or the name of its only operation.
    """

    @abstractmethod
    def input_sizes(self) -> Mapping[str, int | None]:
        """The bytes of each input, or None for any number, in the order of sending."""

    @abstractmethod
    def output_sizes(self) -> Mapping[str, int]:
        """The bytes of each output, in the order in which the core sends them."""

    @abstractmethod
    def user(self) -> int:
        """The value of `tuser` on every input beat."""

    def is_offered(self) -> bool:
        return self.params.get("ops", "all") in ("all", self.name)

    def check(self, inputs: Values) -> None:
        sizes = self.input_sizes()
        check_names(inputs, *sizes)
        for name, size in sizes.items():
            check_bytes(inputs, name, size)

    def drive(self, link: Link, inputs: Values) -> Values:
        self.send(link, inputs)
        return self.receive(link)

    def refusal_packets(self) -> tuple[bytes, ...]:
        """An empty packet in place of each output."""
        return (b"",) * len(self.output_sizes())

    def send(self, link: Link, inputs: Values) -> None:
        """Sends each input as one packet."""
        for name in self.input_sizes():
            link.send(bytes.fromhex(inputs[name]), user=self.user())

    def receive(self, link: Link) -> Values:
        """Reads each output from one packet."""
        return {name: link.receive(size).hex() for name, size in self.output_sizes().items()}


def as_values(**fields: bytes) -> Values:
    """Turns byte strings into the hex strings that a call holds."""
    return {name: data.hex() for name, data in fields.items()}


def as_bytes(values: Values) -> dict[str, bytes]:
    """Turns a call's hex strings into byte strings."""
    return {name: bytes.fromhex(text) for name, text in values.items()}


def flip_bit(data: bytes, bit: int) -> bytes:
    """Returns `data` with one bit inverted. A negative `bit` counts from the end."""
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)
