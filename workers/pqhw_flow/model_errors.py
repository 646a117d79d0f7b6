"""Turns an exception in a user's model into an error that is no verdict on the RTL."""

from collections.abc import Iterator
from contextlib import contextmanager

from pqhw_catalog.tree_model import is_tree_model
from pqhw_flow.errors import CancelledError, StepError
from pqhw_models.registry import PLUG_IN_PACKAGES
from pqhw_models.user_code import explain, explain_anywhere


@contextmanager
def blaming_model(name: str, *expected: type[Exception]) -> Iterator[None]:
    """Raises `StepError`, with the file and line, for an exception in a block that runs a model.

    The `expected` exceptions pass, and so does any exception if the model is bundled.
    """
    passing = (StepError, CancelledError, *expected)
    try:
        yield
    except (Exception, SystemExit) as error:
        is_users = is_tree_model(name) or name in PLUG_IN_PACKAGES
        is_machines = isinstance(error, OSError) and not explain(error)
        if isinstance(error, passing) or is_machines or not is_users:
            raise
        message = f"the model {name} failed, which says nothing of the RTL"
        raise StepError("tool", f"{message}: {explain_anywhere(error)}") from None
