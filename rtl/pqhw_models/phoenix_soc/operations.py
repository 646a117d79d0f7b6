"""The co-design's KEM operations. `drive` runs the host's software; the core only multiplies."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from pqhw_models.draws import Draws
from pqhw_models.fields import check_bytes, check_names
from pqhw_models.interface import Case, Link, Operation, Values
from pqhw_models.kem.operation import as_bytes, as_values, flip_bit
from pqhw_models.phoenix.operation import BENCHMARK_CALLS
from pqhw_models.phoenix_soc.bus import BridgeLink
from pqhw_models.phoenix_soc.schemes import HqcScheme, Kem, MlKemScheme

_VARIES = "the keys and the messages, on the accelerator and its bus only"


class _HostOperation(Operation):
    @cached_property
    def scheme(self) -> MlKemScheme | HqcScheme:
        if self.facts["binary"]:
            return HqcScheme(self.facts["n"], self.params["conversion"] == "host")
        return MlKemScheme(self.facts["level"])

    def keeps_keys_transformed(self) -> bool:
        return self.params.get("key") == "transformed"

    def over_bus(self, link: Link) -> Link:
        return BridgeLink(link) if self.params["bus"] == "axi4lite" else link

    def random_keys(self, draws: Draws) -> dict[str, bytes]:
        pk, sk = self.scheme.software.keygen(draws.octets(self.scheme.coins["keygen"]))
        return {"pk": pk, "sk": sk}

    @abstractmethod
    def random_inputs(self, draws: Draws) -> dict[str, bytes]: ...

    def cases(self, draws: Draws) -> Iterator[Case]:
        for index in range(1, BENCHMARK_CALLS + 1):
            inputs = as_values(**self.random_inputs(draws))
            yield Case(f"random {index}", inputs, self.name, varies=_VARIES)


class _KemOperation(_HostOperation):
    """A KEM operation. With key=transformed, a call may also give `pk_hat` or `sk_hat`."""

    inputs: ClassVar[tuple[str, ...]]

    @abstractmethod
    def run(self, kem: Kem, given: dict[str, bytes]) -> Values: ...

    def check(self, inputs: Values) -> None:
        sizes = self.scheme.sizes | {"coins": self.scheme.coins.get(self.name, 0)}
        names = list(self.inputs)
        if self.keeps_keys_transformed() and self._key_hat in inputs.keys() & sizes.keys():
            names.append(self._key_hat)
        check_names(inputs, *names)
        for name in names:
            check_bytes(inputs, name, sizes[name])
        self.scheme.check_keys(as_bytes(inputs))

    def reference(self, inputs: Values) -> Values:
        return self.run(self.scheme.software, as_bytes(inputs))

    def drive(self, link: Link, inputs: Values) -> Values:
        given = as_bytes(inputs)
        key_hat = given.get(self._key_hat, b"")
        return self.run(self.scheme.accelerated(self.over_bus(link), self.name, key_hat), given)

    def with_key(self, key: bytes, **others: bytes) -> dict[str, bytes]:
        name = self.inputs[0]
        if isinstance(self.scheme, HqcScheme) and self.keeps_keys_transformed():
            others[self._key_hat] = self.scheme.transform_key(name, key)
        return {name: key, **others}

    @property
    def _key_hat(self) -> str:
        return f"{self.inputs[0]}_hat"


class Keygen(_KemOperation):
    name = "keygen"
    inputs = ("coins",)

    def run(self, kem: Kem, given: dict[str, bytes]) -> Values:
        pk, sk = kem.keygen(given["coins"])
        return as_values(pk=pk, sk=sk)

    def random_inputs(self, draws: Draws) -> dict[str, bytes]:
        return {"coins": draws.octets(self.scheme.coins["keygen"])}


class Encaps(_KemOperation):
    name = "encaps"
    inputs = ("pk", "coins")

    def run(self, kem: Kem, given: dict[str, bytes]) -> Values:
        ct, ss = kem.encaps(given["pk"], given["coins"])
        return as_values(ct=ct, ss=ss)

    def random_inputs(self, draws: Draws) -> dict[str, bytes]:
        pk = self.random_keys(draws)["pk"]
        return self.with_key(pk, coins=draws.octets(self.scheme.coins["encaps"]))


class Decaps(_KemOperation):
    name = "decaps"
    inputs = ("sk", "ct")

    def run(self, kem: Kem, given: dict[str, bytes]) -> Values:
        return as_values(ss=kem.decaps(given["sk"], given["ct"]))

    def random_inputs(self, draws: Draws) -> dict[str, bytes]:
        keys = self.random_keys(draws)
        ct, _ = self.scheme.software.encaps(keys["pk"], draws.octets(self.scheme.coins["encaps"]))
        return self.with_key(keys["sk"], ct=ct)

    def cases(self, draws: Draws) -> Iterator[Case]:
        yield from super().cases(draws)
        given = self.random_inputs(draws)
        given["ct"] = flip_bit(given["ct"], 0)
        yield Case("a changed ciphertext", as_values(**given), varies=_VARIES)


class _TransformKey(_HostOperation):
    """Transforms a long-lived HQC key once, so that later operations with it are faster."""

    key: ClassVar[str]

    def is_offered(self) -> bool:
        return self.keeps_keys_transformed()

    def check(self, inputs: Values) -> None:
        check_names(inputs, self.key)
        check_bytes(inputs, self.key, self.scheme.sizes[self.key])

    def random_inputs(self, draws: Draws) -> dict[str, bytes]:
        return {self.key: self.random_keys(draws)[self.key]}

    def reference(self, inputs: Values) -> Values:
        return self._run(inputs, None)

    def drive(self, link: Link, inputs: Values) -> Values:
        return self._run(inputs, self.over_bus(link))

    def _run(self, inputs: Values, link: Link | None) -> Values:
        assert isinstance(self.scheme, HqcScheme)
        key_hat = self.scheme.transform_key(self.key, bytes.fromhex(inputs[self.key]), link)
        return {f"{self.key}_hat": key_hat.hex()}


class TransformPublicKey(_TransformKey):
    name = "transform-pk"
    key = "pk"


class TransformSecretKey(_TransformKey):
    name = "transform-sk"
    key = "sk"


HOST_OPERATIONS = (Keygen, Encaps, Decaps, TransformPublicKey, TransformSecretKey)
