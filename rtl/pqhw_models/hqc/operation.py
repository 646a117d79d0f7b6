"""`keygen`, `encaps` and `decaps`, laid out as `rtl/cores/hqc/README.md` describes."""

from collections.abc import Iterator, Mapping

from pqhw_models.draws import Draws
from pqhw_models.hqc import rare_inputs
from pqhw_models.hqc.kem import Hqc
from pqhw_models.hqc.parameters import SALT_BYTES, SECRET_BYTES, SEED_BYTES, parameters
from pqhw_models.interface import Case, Values
from pqhw_models.kem.operation import KemOperation, as_bytes, as_values, flip_bit

_BENCHMARK_CALLS = 3
_WIPE_USER = 3
_LEVEL_CODES = {16: 0, 24: 1, 32: 2}  # By the length of a message.


class _HqcOperation(KemOperation):
    reads_tkeep = False

    def __init__(self, facts: Mapping[str, int], params: Mapping[str, object]) -> None:
        super().__init__(facts, params)
        self.p = parameters(facts["n"], str(params.get("spec", "5.0")))
        self.hqc = Hqc(self.p)

    def user(self) -> int:
        return _LEVEL_CODES[self.p.k] << 2 | super().user()

    def wipe_user(self) -> int:
        return _WIPE_USER

    def _coins(self, draws: Draws) -> bytes:
        return draws.octets(self.p.k + SALT_BYTES)


class Keygen(_HqcOperation):
    name = "keygen"

    def input_sizes(self) -> dict[str, int]:
        return {"coins": SEED_BYTES}

    def output_sizes(self) -> dict[str, int]:
        return {"pk": self.p.pk_bytes, "sk": self.p.sk_bytes}

    def reference(self, inputs: Values) -> Values:
        pk, sk = self.hqc.keygen(bytes.fromhex(inputs["coins"]))
        return as_values(pk=pk, sk=sk)

    def cases(self, draws: Draws) -> Iterator[Case]:
        for index in range(1, _BENCHMARK_CALLS + 1):
            yield Case(f"random {index}", as_values(coins=draws.octets(SEED_BYTES)), self.name)
        seed = rare_inputs.seed_with_dropped_candidates(self.p, draws)
        yield Case("y has a candidate over the limit and a repeat", as_values(coins=seed))


class Encaps(_HqcOperation):
    name = "encaps"

    def input_sizes(self) -> dict[str, int]:
        return {"pk": self.p.pk_bytes, "coins": self.p.k + SALT_BYTES}

    def output_sizes(self) -> dict[str, int]:
        return {"ct": self.p.ct_bytes, "ss": SECRET_BYTES}

    def reference(self, inputs: Values) -> Values:
        ct, ss = self.hqc.encaps(**as_bytes(inputs))
        return as_values(ct=ct, ss=ss)

    def cases(self, draws: Draws) -> Iterator[Case]:
        def case(name: str, pk: bytes, coins: bytes, benchmark: str | None = None) -> Case:
            inputs = as_values(pk=pk, coins=coins)
            return Case(name, inputs, benchmark, varies="the key and the coins")

        for index in range(1, _BENCHMARK_CALLS + 1):
            pk, _ = self.hqc.keygen(draws.octets(SEED_BYTES))
            yield case(f"random {index}", pk, self._coins(draws), self.name)
        ones = b"\xff" * self.p.pk_bytes
        coins = rare_inputs.coins_with_a_repeat(self.p, ones, draws)
        yield case("pk is all ones, spare bits too, and r2 has a repeat", ones, coins)


class Decaps(_HqcOperation):
    name = "decaps"

    def input_sizes(self) -> dict[str, int]:
        return {"sk": self.p.sk_bytes, "ct": self.p.ct_bytes}

    def output_sizes(self) -> dict[str, int]:
        return {"ss": SECRET_BYTES}

    def reference(self, inputs: Values) -> Values:
        return as_values(ss=self.hqc.decaps(**as_bytes(inputs)))

    def cases(self, draws: Draws) -> Iterator[Case]:
        p = self.p

        def case(name: str, sk: bytes, ct: bytes, benchmark: str | None = None) -> Case:
            return Case(
                name, as_values(sk=sk, ct=ct), benchmark, varies="the ciphertext", holds=sk.hex()
            )

        for index in range(1, _BENCHMARK_CALLS + 1):
            pk, sk = self.hqc.keygen(draws.octets(SEED_BYTES))
            ct, _ = self.hqc.encaps(pk, self._coins(draws))
            yield case(f"random {index}", sk, ct, self.name)
        yield case("a spare bit of u is set", sk, flip_bit(ct, p.n))
        yield case("the last bit of v is changed", sk, flip_bit(ct, -8 * SALT_BYTES - 1))
        yield case("t symbols are wrong", sk, rare_inputs.with_wrong_symbols(p, ct, p.t))
        yield case("ct is noise", sk, draws.octets(p.ct_bytes))
        if p.spec == "5.0":
            sk, fewer, most = rare_inputs.noisy_key(p, sk, draws)
            yield case("ct is valid, and needs fewer than t corrections", sk, fewer)
            yield case("ct is valid, and needs t corrections", sk, most)
