"""The host's driver for the AXI4-Lite bridge, whose registers `rtl/cores/common/README.md` has."""

from dataclasses import dataclass

from pqhw_models.interface import Link

COMMAND = 0x04
LENGTH = 0x08
DATA_IN = 0x0C
DATA_OUT = 0x10

_READ = 1 << 11
_WORD_BYTES = 4


@dataclass(frozen=True)
class BridgeLink:
    """Packets to and from the core, as register accesses. Each beat of `master` is one access."""

    master: Link

    def send(self, data: bytes, *, user: int = 0, beat_bytes: int | None = None) -> None:
        self.master.send(user.to_bytes(_WORD_BYTES, "little"), user=COMMAND)
        self.master.send(len(data).to_bytes(_WORD_BYTES, "little"), user=LENGTH)
        if data:
            self.master.send(data.ljust(_whole_words(len(data)), b"\0"), user=DATA_IN)

    def receive(self, length: int) -> bytes:
        self.master.send(bytes(_whole_words(length)), user=_READ | DATA_OUT)
        return self.master.receive(_whole_words(length))[:length]


def _whole_words(length: int) -> int:
    return length + -length % _WORD_BYTES
