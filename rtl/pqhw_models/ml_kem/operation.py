"""`keygen`, `encaps` and `decaps`, laid out as `rtl/cores/ml-kem/README.md` describes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import ClassVar

from pqhw_models.draws import Draws
from pqhw_models.interface import Case, Link, UnknownCall, Values
from pqhw_models.kem.operation import KemOperation, as_bytes, as_values, flip_bit
from pqhw_models.ml_kem import rare_inputs
from pqhw_models.ml_kem.kem import MlKem
from pqhw_models.ml_kem.parameters import BY_LEVEL, SEED_BYTES
from pqhw_models.ml_kem.ring import N, Q
from pqhw_models.ml_kem.sampling import hash_h

_BENCHMARK_CALLS = 3
_WIPE_USER = 3
_NO_LEVEL_USER = 3 << 2
_ACCEPTED, _MALFORMED = b"\0", b"\2"
_MODULUS_CHECK, _HASH_CHECK, _UNREDUCED_KEYS = "modulus-check", "hash-check", "unreduced-keys"


class _MlKemOperation(KemOperation):
    def __init__(self, facts: Mapping[str, int], params: Mapping[str, object]) -> None:
        super().__init__(facts, params)
        self.p = BY_LEVEL[facts["level"]]
        self.kem = MlKem(self.p)

    def user(self) -> int:
        return self.p.k - 2 << 2 | super().user()

    def wipe_user(self) -> int:
        return _WIPE_USER

    def unknown_calls(self) -> Iterable[UnknownCall]:
        """A core refuses only the halves of `tuser` in which it has a choice."""
        if self.params.get("ops", "all") == "all":
            yield UnknownCall(_WIPE_USER)
        if self.params.get("levels") == "all":
            user = _NO_LEVEL_USER | self.user()
            yield UnknownCall(user, len(self.input_sizes()), self.refusal_packets())

    def _keys(self, draws: Draws) -> tuple[bytes, bytes]:
        return self.kem.keygen(draws.octets(2 * SEED_BYTES))


class _CheckedOperation(_MlKemOperation):
    """The core first sends a byte that says whether it refuses the call, and then nothing more."""

    refusal: ClassVar[str]

    def refusal_packets(self) -> tuple[bytes, ...]:
        return (_MALFORMED,)

    def receive(self, link: Link) -> Values:
        status = link.receive(1)
        if status == _ACCEPTED:
            return super().receive(link)
        return {"error": "a field has the wrong length" if status == _MALFORMED else self.refusal}


class Keygen(_MlKemOperation):
    name = "keygen"

    def input_sizes(self) -> dict[str, int]:
        return {"coins": 2 * SEED_BYTES}

    def output_sizes(self) -> dict[str, int]:
        return {"sk": self.p.sk_bytes, "pk": self.p.pk_bytes}

    def reference(self, inputs: Values) -> Values:
        pk, sk = self.kem.keygen(bytes.fromhex(inputs["coins"]))
        return as_values(pk=pk, sk=sk)

    def cases(self, draws: Draws) -> Iterator[Case]:
        for index in range(1, _BENCHMARK_CALLS + 1):
            coins = draws.octets(2 * SEED_BYTES)
            yield Case(f"random {index}", as_values(coins=coins), self.name)
        coins = rare_inputs.coins_with_a_long_draw(self.p, draws)
        yield Case("an entry of the matrix needs a fourth block", as_values(coins=coins))


class Encaps(_CheckedOperation):
    name = "encaps"
    refusal = f"pk has a coefficient of {Q} or more (the modulus check of FIPS 203, section 7.2)"
    optional_checks: ClassVar[Mapping[str, str]] = {
        _MODULUS_CHECK: f"encaps refuses a pk with a coefficient of {Q} or more (FIPS 203, 7.2)."
    }

    def input_sizes(self) -> dict[str, int]:
        return {"pk": self.p.pk_bytes, "coins": SEED_BYTES}

    def output_sizes(self) -> dict[str, int]:
        return {"ct": self.p.ct_bytes, "ss": SEED_BYTES}

    def reference(self, inputs: Values) -> Values:
        fields = as_bytes(inputs)
        if not self.kem.passes_modulus_check(fields["pk"]):
            return {"error": self.refusal}
        ct, ss = self.kem.encaps(**fields)
        return as_values(ct=ct, ss=ss)

    def cases(self, draws: Draws) -> Iterator[Case]:
        def case(name: str, pk: bytes, benchmark: str | None = None) -> Case:
            inputs = as_values(pk=pk, coins=draws.octets(SEED_BYTES))
            if not self.kem.passes_modulus_check(pk):
                return Case(name, inputs, holds=pk.hex(), optional_check=_MODULUS_CHECK)
            return Case(name, inputs, benchmark, varies="the coins", holds=pk.hex())

        for index in range(1, _BENCHMARK_CALLS + 1):
            pk, _ = self._keys(draws)
            yield case(f"random {index}", pk, self.name)
        last = N * self.p.k - 1
        for place, value in ((0, Q), (5, 0xD10), (10, 0xE00), (last, 0xFFF), (last, Q - 1)):
            changed = rare_inputs.with_coefficient(pk, place, value)
            yield case(f"coefficient {place} of pk is {value}", changed)
        yield case("other coins", pk)


class Decaps(_CheckedOperation):
    name = "decaps"
    refusal = "sk does not hold the hash of its pk (the hash check of FIPS 203, section 7.3)"
    optional_checks: ClassVar[Mapping[str, str]] = {
        _HASH_CHECK: "decaps refuses an sk that does not hold the hash of its pk (FIPS 203, 7.3).",
        _UNREDUCED_KEYS: f"decaps reduces the 12-bit coefficients in sk modulo {Q}.",
    }

    def input_sizes(self) -> dict[str, int]:
        return {"ct": self.p.ct_bytes, "sk": self.p.sk_bytes}

    def output_sizes(self) -> dict[str, int]:
        return {"ss": SEED_BYTES}

    def reference(self, inputs: Values) -> Values:
        fields = as_bytes(inputs)
        if not self.kem.passes_hash_check(fields["sk"]):
            return {"error": self.refusal}
        return as_values(ss=self.kem.decaps(**fields))

    def cases(self, draws: Draws) -> Iterator[Case]:
        p = self.p

        def case(name: str, sk: bytes, ct: bytes, benchmark: str | None = None) -> Case:
            inputs = as_values(sk=sk, ct=ct)
            if not self.kem.passes_hash_check(sk):
                return Case(name, inputs, holds=sk.hex(), optional_check=_HASH_CHECK)
            return Case(name, inputs, benchmark, varies="the ciphertext", holds=sk.hex())

        for index in range(1, _BENCHMARK_CALLS + 1):
            pk, sk = self._keys(draws)
            ct, _ = self.kem.encaps(pk, draws.octets(SEED_BYTES))
            yield case(f"random {index}", sk, ct, self.name)
        yield case("the first bit of ct is changed", sk, flip_bit(ct, 0))
        yield case("the last bit of the hash is changed", flip_bit(sk, -8 * SEED_BYTES - 1), ct)
        yield case("the lowest bit of v's last field is changed", sk, flip_bit(ct, -p.dv))
        yield case("ct is all ones", sk, b"\xff" * p.ct_bytes)

        s, pk = (rare_inputs.unreduced(key, N * p.k) for key in (sk[: p.vector_bytes], pk))
        ct, _ = self.kem.encaps(pk, draws.octets(SEED_BYTES))
        unreduced = case("s and t are not reduced", s + pk + hash_h(pk) + sk[-SEED_BYTES:], ct)
        yield replace(unreduced, optional_check=_UNREDUCED_KEYS)
