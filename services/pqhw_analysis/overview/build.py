"""Puts an overview together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from pqhw_analysis.overview.candidates import MOST_CANDIDATES, Candidate, CandidateReader
from pqhw_analysis.overview.goal import OFFERED, Goal
from pqhw_analysis.overview.lines import Line, complete_designs, lowest_sets, make_lines
from pqhw_analysis.overview.offers import Offers
from pqhw_analysis.overview.pairs import make_budget
from pqhw_analysis.overview.records import (
    OPERATIONS,
    OperationName,
    Overview,
    OverviewEntry,
    OverviewSection,
)
from pqhw_catalog.caps import Cap
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.figure import Number
from pqhw_catalog.figures import FIGURES, SIZE_FIGURES
from pqhw_catalog.kinds import capitalized, operation_words
from pqhw_catalog.sets import SETS
from pqhw_catalog.targets import Target

_USUAL_LEVELS = {1, 3, 5}
_TOO_MANY = f"Only the {MOST_CANDIDATES:,} configurations that were measured last are ranked."


@dataclass(frozen=True)
class Question:
    level: int
    target: Target
    goal: Goal
    caps: Sequence[Cap] = ()
    all_sets: bool = False
    """Whether each parameter set of a design gets an entry, and not only its best."""
    typed_caps: Sequence[str] = ()
    """More caps, which someone may be in the middle of typing."""


def make_overview(
    connection: Connection, catalog: Catalog, reader: CandidateReader, question: Question
) -> Overview:
    level, target, goal = question.level, question.target, question.goal
    designs = [design for _, design in complete_designs(catalog).values()]
    own_subjects = [
        (design.name, each.name)
        for design in designs
        for sets in lowest_sets(design.sets, level).values()
        for each in sets
    ]
    other_sets = [each.name for sets in lowest_sets(SETS.values(), level).values() for each in sets]
    candidates, is_cut = reader.read(connection, catalog, target, own_subjects, other_sets)
    lines = make_lines(catalog, level, candidates, goal)
    offers = Offers(connection, catalog, target)
    sections = [
        OverviewSection(
            kind=kind,
            operations=[
                OperationName(name=name, title=capitalized(operation_words(name))) for name in names
            ],
            entries=[
                entry
                for line in lines
                if line.kind == kind
                for entry in _entries(line, question, offers)
            ],
        )
        for kind, names in OPERATIONS.items()
    ]
    offered_levels = {each.level for design in designs for each in design.sets if each.level}
    return Overview(
        level=level,
        levels=sorted({*_USUAL_LEVELS, *offered_levels, level}),
        target=target,
        best=goal.name,
        goals=list(dict.fromkeys([*OFFERED, goal.name])),
        sections=sections,
        budget=make_budget(lines, target, question.caps, question.typed_caps, goal),
        notes=[_TOO_MANY] if is_cut else [],
    )


def _entries(line: Line, question: Question, offers: Offers) -> Iterator[OverviewEntry]:
    """The line's sets from the best to the worst, and last those that have no result."""
    by_set: dict[str, list[Candidate]] = defaultdict(list)
    for each in line.best_first:
        by_set[each.core.config.set].append(each)
    levels = {name: own[0].core.config.level for name, own in by_set.items()}
    measurable = {each.name: each.level for each in line.sets}
    levels |= measurable
    for place, name in enumerate(list(levels)[: None if question.all_sets else 1]):
        best = next(iter(by_set[name]), None)
        offer = offers.offer(line.design, name, best) if name in measurable else None
        params = best.core.config.params if best else offer.config.params if offer else {}
        yield OverviewEntry(
            name=line.name,
            design=line.design,
            scheme=line.scheme,
            set=name,
            level=levels[name],
            sizes=_sizes({"scope": line.kind, "config": {"set": name, "params": params}}),
            core=best.core if best else None,
            among=len(by_set[name] if question.all_sets else line.best_first),
            ranked_by=question.goal.deciding_figure(best) if best else None,
            is_best_set=place == 0,
            other_sets=len(levels) - 1,
            measure=offer,
        )


def _sizes(subject: dict[str, object]) -> dict[str, Number]:
    """They need no measurement, so an entry without a result has them too."""
    sizes = {name: FIGURES[name].read(subject) for name in SIZE_FIGURES}
    return {name: size for name, size in sizes.items() if size is not None}
