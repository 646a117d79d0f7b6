"""The three operations on the bus: a packet for each field, and the operation in `tuser`."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator

from pqhw_models.cross import scheme
from pqhw_models.cross.parameters import CROSS_SETS, Parameters
from pqhw_models.draws import Draws
from pqhw_models.fields import check_bytes, check_names
from pqhw_models.interface import Case, Link, Operation, UnknownCall, Values
from pqhw_models.kem.operation import as_bytes, as_values, flip_bit

_NAMES = ("keygen", "sign", "verify")
_WIPE_USER = 3
_BENCHMARK_CALLS = (1, 2, 3)
_BENCHMARK_MESSAGE_BYTES = 59


class _CrossOperation(Operation):
    @property
    def par(self) -> Parameters:
        return CROSS_SETS[self.facts["cross_code"]]

    @abstractmethod
    def input_sizes(self) -> dict[str, int | None]:
        """Each field's bytes, or None for any number, in the order in which the core takes them."""

    def is_offered(self) -> bool:
        return self.params.get("ops", "all") in ("all", self.name)

    def check(self, inputs: Values) -> None:
        sizes = self.input_sizes()
        check_names(inputs, *sizes)
        for name, size in sizes.items():
            check_bytes(inputs, name, size)

    def unknown_calls(self) -> Iterable[UnknownCall]:
        """The wipe's `tuser` with any bytes. A core with one operation ignores `tuser`."""
        return [UnknownCall(_WIPE_USER)] if self.params.get("ops", "all") == "all" else []

    def wipe_user(self) -> int:
        return _WIPE_USER

    def send(self, link: Link, inputs: Values) -> None:
        for name in self.input_sizes():
            link.send(bytes.fromhex(inputs[name]), user=_NAMES.index(self.name))

    def draw_signing(self, draws: Draws, message_bytes: int) -> dict[str, bytes]:
        return {
            "sk": draws.octets(self.par.digest_bytes),
            "msg": draws.octets(message_bytes),
            "coins": draws.octets(self.par.seed_bytes + self.par.digest_bytes),
        }


class Keygen(_CrossOperation):
    name = "keygen"

    def input_sizes(self) -> dict[str, int | None]:
        return {"coins": self.par.digest_bytes}

    def reference(self, inputs: Values) -> Values:
        sk = bytes.fromhex(inputs["coins"])
        return as_values(pk=scheme.keygen(self.par, sk), sk=sk)

    def cases(self, draws: Draws) -> Iterator[Case]:
        size = self.par.digest_bytes
        for number in _BENCHMARK_CALLS:
            inputs = as_values(coins=draws.octets(size))
            yield Case(f"random {number}", inputs, self.name, varies="the coins")
        yield Case("zero coins", as_values(coins=bytes(size)), varies="the coins")

    def drive(self, link: Link, inputs: Values) -> Values:
        self.send(link, inputs)
        return as_values(pk=link.receive(self.par.pk_bytes), sk=link.receive(self.par.digest_bytes))

    def refusal_packets(self) -> tuple[bytes, ...]:
        return (b"", b"")


class Sign(_CrossOperation):
    name = "sign"

    def input_sizes(self) -> dict[str, int | None]:
        digest = self.par.digest_bytes
        return {"sk": digest, "msg": None, "coins": self.par.seed_bytes + digest}

    def reference(self, inputs: Values) -> Values:
        return as_values(sig=scheme.sign(self.par, **as_bytes(inputs)))

    def cases(self, draws: Draws) -> Iterator[Case]:
        for number in _BENCHMARK_CALLS:
            inputs = as_values(**self.draw_signing(draws, _BENCHMARK_MESSAGE_BYTES))
            yield Case(f"random {number}", inputs, self.name, varies="the secret key and the coins")
        yield Case("empty message", as_values(**self.draw_signing(draws, 0)))

    def drive(self, link: Link, inputs: Values) -> Values:
        self.send(link, inputs)
        return as_values(sig=link.receive(self.par.signature_bytes))


class Verify(_CrossOperation):
    name = "verify"

    def input_sizes(self) -> dict[str, int | None]:
        """A signature of the wrong length is the core's to reject."""
        return {"pk": self.par.pk_bytes, "msg": None, "sig": None}

    def reference(self, inputs: Values) -> Values:
        return {"valid": scheme.verify(self.par, **as_bytes(inputs))}

    def cases(self, draws: Draws) -> Iterator[Case]:
        """A good signature follows each bad one, to show that the core recovers."""
        for number in _BENCHMARK_CALLS:
            signing = self.draw_signing(draws, _BENCHMARK_MESSAGE_BYTES)
            pk, sig = scheme.keygen(self.par, signing["sk"]), scheme.sign(self.par, **signing)
            fault, bad_sig = (
                ("one bit changed", flip_bit(sig, draws.integers(1, 0, 8 * len(sig) - 1)[0])),
                ("cut short", sig[: len(sig) // 2]),
                ("too long", sig + bytes(20)),
            )[number - 1]
            good = as_values(pk=pk, msg=signing["msg"], sig=sig)
            yield Case(fault, good | as_values(sig=bad_sig))
            yield Case(f"random {number}", good, self.name)

    def drive(self, link: Link, inputs: Values) -> Values:
        self.send(link, inputs)
        verdict = link.receive(1)
        # Any other byte is shown as it is, and so matches neither answer.
        return {"valid": {b"\0": False, b"\1": True}.get(verdict, verdict.hex())}

    def refusal_packets(self) -> tuple[bytes, ...]:
        """The same as for any other invalid signature."""
        return (b"\0",)
