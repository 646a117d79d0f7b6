"""What a model offers to the flow."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from pqhw_models.draws import Draws

Values = dict[str, Any]
"""An operation's inputs or outputs by field name, in the JSON form of `pqhw exec`."""


class InputError(ValueError):
    """A call's inputs are not what the operation takes."""


class Link(Protocol):
    """The connection to a core's input and output streams."""

    def send(self, data: bytes, *, user: int = 0, beat_bytes: int | None = None) -> None:
        """Queue one packet, `beat_bytes` to a beat (by default, the whole bus)."""

    def receive(self, length: int) -> bytes:
        """Run the core until its next packet has left. Any other length fails the call."""


@dataclass(frozen=True)
class Case:
    """One test call. Those with the same `benchmark` give one entry of a result's operations."""

    name: str
    inputs: Values
    benchmark: str | None = None
    bits: int | None = None
    """The payload of a benchmark whose throughput is reported."""
    blocks: int | None = None
    """The blocks of a benchmark whose cycles a block are reported."""
    varies: str | None = None
    """What the time should not depend on, such as "the ciphertext". The flow compares the cycles
    of an operation's calls that have the same `varies` and the same `holds`."""
    holds: str = ""
    """Names what those calls share, such as "key 1"."""


class Operation(ABC):
    """One operation, for one parameter set (`facts`) and one choice of design parameters."""

    name: ClassVar[str]

    def __init__(self, facts: Mapping[str, int], params: Mapping[str, object]) -> None:
        self.facts = facts
        self.params = params

    def is_offered(self) -> bool:
        """Whether the core has this operation for this set and with these parameters."""
        return True

    @abstractmethod
    def check(self, inputs: Values) -> None:
        """Raise `InputError`, naming the field, unless `drive` can take these inputs."""

    @abstractmethod
    def reference(self, inputs: Values) -> Values:
        """Compute the right outputs in software."""

    @abstractmethod
    def cases(self, draws: Draws) -> Iterator[Case]:
        """Yield the test calls, edge cases included."""

    @abstractmethod
    def drive(self, link: Link, inputs: Values) -> Values:
        """Lay the inputs out as packets and read the outputs back, computing nothing."""
