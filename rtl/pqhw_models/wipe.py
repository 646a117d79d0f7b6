"""`wipe`, which clears a core of all that its calls have left in it."""

from collections.abc import Iterator

from pqhw_models.draws import Draws
from pqhw_models.interface import Case, InputError, Link, Operation, Values


class Wipe(Operation):
    """One empty packet in, and nothing out. It is no benchmark, so no model lists it."""

    name = "wipe"

    def __init__(self, sibling: Operation) -> None:
        """`sibling` is any operation of the same core."""
        super().__init__(sibling.facts, sibling.params)
        self._user = sibling.wipe_user()

    def is_offered(self) -> bool:
        return self._user is not None

    def check(self, inputs: Values) -> None:
        if inputs:
            raise InputError("wipe takes no inputs")

    def reference(self, inputs: Values) -> Values:
        return {}

    def cases(self, draws: Draws) -> Iterator[Case]:
        yield Case(self.name, {})

    def drive(self, link: Link, inputs: Values) -> Values:
        link.send(b"", user=self._user or 0)
        return {}
