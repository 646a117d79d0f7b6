"""The test calls and the bus layout, which `rtl/cores/ntru/README.md` describes."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice

from pqhw_models.draws import Draws
from pqhw_models.interface import Case, UnknownCall, Values
from pqhw_models.kem.operation import KemOperation, as_bytes, as_values, flip_bit
from pqhw_models.ntru import kem
from pqhw_models.ntru.forgeries import forgeries
from pqhw_models.ntru.parameters import SECRET_BYTES, Parameters
from pqhw_models.ntru.samplers import SAMPLERS, Sampler, SpecSampler

_BENCHMARK_CALLS = 3
_WIPE_USER = 3


class _NtruOperation(KemOperation):
    @property
    def p(self) -> Parameters:
        return Parameters(self.facts["n"], self.facts["q"])

    @property
    def sampler(self) -> type[Sampler]:
        return SAMPLERS[str(self.params.get("sampler", "spec"))]

    def cases(self, draws: Draws) -> Iterator[Case]:
        """Yields all test calls, or only the first few if the core uses the Comba multiplier.

        That core is a hundred times slower, and differs from the others only in its products.
        """
        slow = self.params.get("multiplier") == "comba"
        return islice(self._cases(draws), _BENCHMARK_CALLS + 1 if slow else None)

    def wipe_user(self) -> int:
        return _WIPE_USER

    def unknown_calls(self) -> Iterable[UnknownCall]:
        """The `tuser` of `wipe` on a packet with bytes. A core with one operation serves that."""
        return [UnknownCall(_WIPE_USER)] if self.params.get("ops", "all") == "all" else []

    @abstractmethod
    def _cases(self, draws: Draws) -> Iterator[Case]:
        """Yields all test calls, the benchmarks first."""

    def _key_pair(self, draws: Draws) -> tuple[bytes, bytes]:
        return kem.keygen(self.p, draws.octets(SpecSampler.coin_bytes(self.p) + SECRET_BYTES))


class Keygen(_NtruOperation):
    name = "keygen"

    def input_sizes(self) -> dict[str, int]:
        return {"coins": self.sampler.coin_bytes(self.p) + SECRET_BYTES}

    def output_sizes(self) -> dict[str, int]:
        return {"pk": self.p.packq_bytes, "sk": self.p.sk_bytes}

    def reference(self, inputs: Values) -> Values:
        pk, sk = kem.keygen(self.p, as_bytes(inputs)["coins"], self.sampler)
        return as_values(pk=pk, sk=sk)

    def _cases(self, draws: Draws) -> Iterator[Case]:
        size = self.input_sizes()["coins"]

        def case(name: str, coins: bytes, benchmark: str | None = None) -> Case:
            return Case(name, as_values(coins=coins), benchmark, varies="the coins")

        for index in range(1, _BENCHMARK_CALLS + 1):
            yield case(f"random {index}", draws.octets(size), self.name)
        yield case("zero coins", bytes(size))
        yield case("coins alternate 1 and 2", (b"\1\2" * size)[:size])


class Encaps(_NtruOperation):
    name = "encaps"

    def input_sizes(self) -> dict[str, int]:
        return {"coins": self.sampler.coin_bytes(self.p), "pk": self.p.packq_bytes}

    def output_sizes(self) -> dict[str, int]:
        return {"ct": self.p.packq_bytes, "ss": SECRET_BYTES}

    def reference(self, inputs: Values) -> Values:
        given = as_bytes(inputs)
        ct, ss = kem.encaps(self.p, given["pk"], given["coins"], self.sampler)
        return as_values(ct=ct, ss=ss)

    def _cases(self, draws: Draws) -> Iterator[Case]:
        size = self.input_sizes()["coins"]

        def case(name: str, pk: bytes, coins: bytes, benchmark: str | None = None) -> Case:
            inputs = as_values(pk=pk, coins=coins)
            return Case(name, inputs, benchmark, varies="the key and the coins")

        for index in range(1, _BENCHMARK_CALLS + 1):
            pk, _ = self._key_pair(draws)
            yield case(f"random {index}", pk, draws.octets(size), self.name)
        yield case("pk is all ones", b"\xff" * len(pk), draws.octets(size))
        yield case("zero coins", pk, bytes(size))
        yield case("coins with few values", pk, bytes(b & 0x80 for b in draws.octets(size)))


class Decaps(_NtruOperation):
    name = "decaps"

    def input_sizes(self) -> dict[str, int]:
        return {"sk": self.p.sk_bytes, "ct": self.p.packq_bytes}

    def output_sizes(self) -> dict[str, int]:
        return {"ss": SECRET_BYTES}

    def reference(self, inputs: Values) -> Values:
        return as_values(ss=kem.decaps(self.p, **as_bytes(inputs)))

    def _cases(self, draws: Draws) -> Iterator[Case]:
        def case(name: str, sk: bytes, ct: bytes, benchmark: str | None = None) -> Case:
            inputs = as_values(sk=sk, ct=ct)
            return Case(name, inputs, benchmark, varies="the key and the ciphertext")

        for index in range(1, _BENCHMARK_CALLS + 1):
            pk, sk = self._key_pair(draws)
            ct, _ = kem.encaps(self.p, pk, draws.octets(SpecSampler.coin_bytes(self.p)))
            yield case(f"valid {index}", sk, ct, self.name)
        for _, name, forged in forgeries(self.p, pk, draws):
            yield case(name, sk, forged)
        yield case("valid after invalid", sk, ct)
        yield case("the first bit is changed", sk, flip_bit(ct, 0))
        yield case("ct is zero", sk, bytes(len(ct)))
        yield case("sk and ct are noise", draws.octets(len(sk)), draws.octets(len(ct)))
