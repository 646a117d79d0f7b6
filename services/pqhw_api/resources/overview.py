"""The route of the overview."""

from typing import Annotated

from fastapi import APIRouter, Query

from pqhw_analysis.overview.build import Question, make_overview
from pqhw_analysis.overview.goal import Goal
from pqhw_analysis.overview.records import Overview
from pqhw_api.access import READ
from pqhw_api.context import Shared
from pqhw_api.query import only_query
from pqhw_api.turns import in_turn
from pqhw_catalog.caps import read_cap
from pqhw_catalog.config import choose_target
from pqhw_catalog.sets import choose_level
from pqhw_catalog.targets import DEFAULT_TARGET

router = APIRouter(prefix="/overview", tags=["results"], dependencies=READ)

_QUERY = only_query("level", "target", "best", "max", "typed_max", "all_sets")


@router.get("", dependencies=[_QUERY, in_turn("overview")])
def get_overview(
    service: Shared,
    level: Annotated[str, Query(description="The least security level.")] = "1",
    target: Annotated[
        str, Query(description="Results of its whole family count.")
    ] = DEFAULT_TARGET,
    best: Annotated[str, Query(description="The figure that picks a configuration.")] = "at",
    caps: Annotated[
        list[str] | None, Query(alias="max", description="A cap for a pair, such as `lut=50k`.")
    ] = None,
    typed_max: Annotated[
        list[str] | None,
        Query(description="As `max`, but an amount that cannot be read is only reported."),
    ] = None,
    all_sets: Annotated[bool, Query(description="An entry for each set of a design.")] = False,
) -> Overview:
    """Gives each complete KEM and signature design's best result, and the pairs that fit a budget.

    A figure of an operation is summed over the three operations.
    """
    limits = [read_cap(text) for text in caps or ()]
    question = Question(
        choose_level(level), choose_target(target), Goal(best), limits, all_sets, typed_max or ()
    )
    with service.reading() as connection:
        return make_overview(connection, service.catalog, service.complete_cores, question)
