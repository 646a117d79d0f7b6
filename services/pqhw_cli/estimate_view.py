"""How long submitted work is likely to take, for a person to read."""

from contextlib import suppress
from typing import Any

from pqhw.connection import Connection
from pqhw.console import err, printable
from pqhw.errors import CommandError


def print_estimate(client: Connection, kind: str, submitted: Any) -> None:
    """`submitted` is the server's answer to a job or a sweep, or to a dry run of one."""
    estimate = submitted.get("estimate")
    if submitted.get("status") in ("queued", "running"):
        # The work is accepted, so nothing may keep its id from being printed.
        with suppress(CommandError):
            estimate = client.get(f"/{kind}/{submitted['id']}/estimate")
    if not (estimate and estimate["stages"]):
        return
    if all(each["seconds"] is None for each in estimate["stages"]):
        err.print("estimated time: unknown, since nothing like it has been timed yet")
    else:
        stages = ", ".join(f"{each['stage']} {each['text']}" for each in estimate["stages"])
        err.print(printable(f"estimated time: {estimate['text']} ({stages})"))
