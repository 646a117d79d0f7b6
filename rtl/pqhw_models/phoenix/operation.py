"""What the accelerator's operations share: their test calls, and the wipe."""

from abc import abstractmethod
from collections.abc import Iterator

from pqhw_models.draws import Draws
from pqhw_models.interface import Case, Operation, Values
from pqhw_models.phoenix.commands import Op

BENCHMARK_CALLS = 3


class PhoenixOperation(Operation):
    @abstractmethod
    def random_inputs(self, draws: Draws) -> Values: ...

    @abstractmethod
    def edge_inputs(self, draws: Draws) -> dict[str, Values]:
        """The inputs of each edge case, by the case's name."""

    def cases(self, draws: Draws) -> Iterator[Case]:
        varies = "the operands"
        for index in range(1, BENCHMARK_CALLS + 1):
            yield Case(f"random {index}", self.random_inputs(draws), self.name, varies=varies)
        for name, inputs in self.edge_inputs(draws).items():
            yield Case(name, inputs, varies=varies)

    def wipe_user(self) -> int:
        return Op.WIPE
