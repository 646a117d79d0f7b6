"""An operation of a KEM: byte strings of fixed sizes in and out, one packet for each."""

from abc import abstractmethod

from pqhw_models.fields import check_bytes, check_names
from pqhw_models.interface import Link, Operation, Values

OPERATIONS = ("keygen", "encaps", "decaps")


class KemOperation(Operation):
    @abstractmethod
    def input_sizes(self) -> dict[str, int]:
        """Each field's bytes, in the order in which the core takes them."""

    @abstractmethod
    def output_sizes(self) -> dict[str, int]:
        """Each field's bytes, in the order in which the core sends them."""

    def user(self) -> int:
        """`tuser`, on every input beat."""
        return OPERATIONS.index(self.name)

    def refusal_packets(self) -> tuple[bytes, ...]:
        """An empty packet in place of each output."""
        return (b"",) * len(self.output_sizes())

    def is_offered(self) -> bool:
        return self.params.get("ops", "all") in ("all", self.name)

    def check(self, inputs: Values) -> None:
        sizes = self.input_sizes()
        check_names(inputs, *sizes)
        for name, size in sizes.items():
            check_bytes(inputs, name, size)

    def drive(self, link: Link, inputs: Values) -> Values:
        for name in self.input_sizes():
            link.send(bytes.fromhex(inputs[name]), user=self.user())
        return self.receive(link)

    def receive(self, link: Link) -> Values:
        return {name: link.receive(size).hex() for name, size in self.output_sizes().items()}


def as_values(**fields: bytes) -> Values:
    return {name: data.hex() for name, data in fields.items()}


def as_bytes(values: Values) -> dict[str, bytes]:
    return {name: bytes.fromhex(text) for name, text in values.items()}


def flip_bit(data: bytes, bit: int) -> bytes:
    """A negative `bit` counts from the end."""
    changed = bytearray(data)
    changed[bit // 8] ^= 1 << bit % 8
    return bytes(changed)
