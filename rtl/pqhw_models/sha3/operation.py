"""The five functions: their test calls and the bus layout of `rtl/cores/keccak/README.md`."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

from pqhw_models.draws import Draws
from pqhw_models.fields import check_bytes, check_integer, check_names
from pqhw_models.interface import Case, Link, Operation, UnknownCall, Values

MAX_OUTLEN = 2**24
"""The longest output. The bus allows more, but an answer is held in memory as one line of JSON."""

_LONG_BLOCKS = 100
_LANE = 8
_VARIES = "the bytes of the message"
_OUTLEN_BYTES = 4
_WIPE_USER = 5


class _Sponge(Operation):
    user: ClassVar[int]
    rate: ClassVar[int]
    """The bytes in a block."""
    digest_bytes: ClassVar[int]
    """For SHAKE, the output of the message benchmarks: twice the security strength."""

    def cases(self, draws: Draws) -> Iterator[Case]:
        for key, blocks in ((self.name, 1), (f"{self.name}:long", _LONG_BLOCKS)):
            length = blocks * self.rate - 1  # The padding takes at least a byte.
            inputs = self._inputs(draws.octets(length))
            case = Case(f"{length} bytes", inputs, benchmark=key, bits=8 * length, blocks=blocks)
            yield replace(case, varies=_VARIES, holds=f"{length} bytes")
        for length in self._edge_lengths():
            yield Case(f"{length} bytes", self._inputs(draws.octets(length)))
        yield Case("all zeros", self._inputs(bytes(self.rate + 1)))
        ones = self._inputs(b"\xff" * (self.rate - 1))
        yield Case("all ones", ones, varies=_VARIES, holds=f"{self.rate - 1} bytes")

    def input_sizes(self) -> Mapping[str, int | None]:
        return {"msg": None}

    def unknown_calls(self) -> Iterable[UnknownCall]:
        """The wipe's `tuser` is unknown too, unless its packet is empty."""
        return [UnknownCall(user) for user in (_WIPE_USER, 6, 7)]

    def wipe_user(self) -> int:
        return _WIPE_USER

    def _edge_lengths(self) -> Iterator[int]:
        """Yields every length within 9 bytes (a lane and a byte) of 0, 1 and 2 blocks."""
        for boundary in (0, self.rate, 2 * self.rate):
            yield from range(max(0, boundary - _LANE - 1), boundary + _LANE + 2)

    def _inputs(self, message: bytes) -> Values:
        return {"msg": message.hex()}

    def _send_message(self, link: Link, inputs: Values) -> None:
        beat_bytes = self.rate if self.params.get("port") == "block" else None
        link.send(bytes.fromhex(inputs["msg"]), user=self.user, beat_bytes=beat_bytes)


class _Hash(_Sponge):
    def check(self, inputs: Values) -> None:
        check_names(inputs, "msg")
        check_bytes(inputs, "msg")

    def reference(self, inputs: Values) -> Values:
        function = hashlib.new(f"sha3_{8 * self.digest_bytes}", bytes.fromhex(inputs["msg"]))
        return {"digest": function.hexdigest()}

    def drive(self, link: Link, inputs: Values) -> Values:
        self._send_message(link, inputs)
        return {"digest": link.receive(self.digest_bytes).hex()}


class _Xof(_Sponge):
    def check(self, inputs: Values) -> None:
        check_names(inputs, "msg", "outlen")
        check_bytes(inputs, "msg")
        check_integer(inputs, "outlen", 0, MAX_OUTLEN)

    def reference(self, inputs: Values) -> Values:
        shake = {"shake128": hashlib.shake_128, "shake256": hashlib.shake_256}[self.name]
        return {"digest": shake(bytes.fromhex(inputs["msg"])).hexdigest(inputs["outlen"])}

    def cases(self, draws: Draws) -> Iterator[Case]:
        def expansion(outlen: int) -> Values:
            return {"msg": draws.octets(self.digest_bytes).hex(), "outlen": outlen}

        yield from super().cases(draws)
        outlen = _LONG_BLOCKS * self.rate
        yield Case(
            f"{outlen} bytes out",
            expansion(outlen),
            benchmark=f"{self.name}:squeeze",
            bits=8 * outlen,
            blocks=_LONG_BLOCKS,
        )
        for outlen in self._edge_lengths():
            yield Case(f"{outlen} bytes out", expansion(outlen))

    def drive(self, link: Link, inputs: Values) -> Values:
        self._send_message(link, inputs)
        link.send(inputs["outlen"].to_bytes(_OUTLEN_BYTES, "little"), user=self.user)
        return {"digest": link.receive(inputs["outlen"]).hex()}

    def input_sizes(self) -> Mapping[str, int | None]:
        return {"msg": None, "outlen": _OUTLEN_BYTES}

    def wrong_lengths(self, size: int, beat_bytes: int) -> Iterable[int]:
        """`outlen` may fill its one beat."""
        return (0, size - 1, beat_bytes + 1, 2 * beat_bytes + size)

    def _inputs(self, message: bytes) -> Values:
        return {"msg": message.hex(), "outlen": self.digest_bytes}


class Sha3Bits256(_Hash):
    name, user, rate, digest_bytes = "sha3-256", 0, 136, 32


class Sha3Bits384(_Hash):
    name, user, rate, digest_bytes = "sha3-384", 1, 104, 48


class Sha3Bits512(_Hash):
    name, user, rate, digest_bytes = "sha3-512", 2, 72, 64


class Shake128(_Xof):
    name, user, rate, digest_bytes = "shake128", 3, 168, 32


class Shake256(_Xof):
    name, user, rate, digest_bytes = "shake256", 4, 136, 64


FUNCTIONS = (Sha3Bits256, Sha3Bits384, Sha3Bits512, Shake128, Shake256)
