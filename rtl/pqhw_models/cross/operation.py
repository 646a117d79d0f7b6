"""The three operations on the bus: a packet for each field, and the operation in `tuser`."""

from collections.abc import Iterable, Iterator

from pqhw_models.byte_operation import as_values, flip_bit
from pqhw_models.cross import scheme
from pqhw_models.cross.parameters import BY_CODE, Parameters
from pqhw_models.draws import Draws
from pqhw_models.interface import Case, UnknownCall, Values
from pqhw_models.signature.operation import SignatureOperation, VerifyOperation

_WIPE_USER = 3
_BENCHMARK_CALLS = (1, 2, 3)
_BENCHMARK_MESSAGE_BYTES = 59


class _CrossOperation(SignatureOperation):
    @property
    def par(self) -> Parameters:
        return BY_CODE[self.facts["cross_code"]]

    def unknown_calls(self) -> Iterable[UnknownCall]:
        """The wipe's `tuser` with any bytes. A core with one operation ignores `tuser`."""
        return [UnknownCall(_WIPE_USER)] if self.params.get("ops", "all") == "all" else []

    def wipe_user(self) -> int:
        return _WIPE_USER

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

    def output_sizes(self) -> dict[str, int]:
        return {"pk": self.par.pk_bytes, "sk": self.par.digest_bytes}

    def reference(self, inputs: Values) -> Values:
        sk = bytes.fromhex(inputs["coins"])
        return as_values(pk=scheme.keygen(self.par, sk), sk=sk)

    def cases(self, draws: Draws) -> Iterator[Case]:
        size = self.par.digest_bytes
        for number in _BENCHMARK_CALLS:
            inputs = as_values(coins=draws.octets(size))
            yield Case(f"random {number}", inputs, self.name, varies="the coins")
        yield Case("zero coins", as_values(coins=bytes(size)), varies="the coins")


class Sign(_CrossOperation):
    name = "sign"

    def input_sizes(self) -> dict[str, int | None]:
        digest = self.par.digest_bytes
        return {"sk": digest, "msg": None, "coins": self.par.seed_bytes + digest}

    def output_sizes(self) -> dict[str, int]:
        return {"sig": self.par.signature_bytes}

    def reference(self, inputs: Values) -> Values:
        return as_values(sig=scheme.sign(self.par, **self.input_bytes(inputs)))

    def cases(self, draws: Draws) -> Iterator[Case]:
        for number in _BENCHMARK_CALLS:
            inputs = as_values(**self.draw_signing(draws, _BENCHMARK_MESSAGE_BYTES))
            yield Case(f"random {number}", inputs, self.name, varies="the secret key and the coins")
        yield Case("empty message", as_values(**self.draw_signing(draws, 0)))


class Verify(_CrossOperation, VerifyOperation):
    def input_sizes(self) -> dict[str, int | None]:
        """`sig` may have any length, because the core itself must reject a wrong one."""
        return {"pk": self.par.pk_bytes, "msg": None, "sig": None}

    def reference(self, inputs: Values) -> Values:
        return {"valid": scheme.verify(self.par, **self.input_bytes(inputs))}

    def cases(self, draws: Draws) -> Iterator[Case]:
        """Yields a good signature after each bad one, to show that the core recovers."""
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
