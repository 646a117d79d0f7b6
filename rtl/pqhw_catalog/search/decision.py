"""Decides, from what is measured so far, what a search measures next and what it leaves out.

The service and a search with no server both decide here, so they cannot disagree.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from pqhw_catalog.figures import FIGURES
from pqhw_catalog.fronts import pareto_fronts, winners
from pqhw_catalog.points import Point
from pqhw_catalog.ranking import Group
from pqhw_catalog.search.bound import ClockBound, Values
from pqhw_catalog.search.candidate import Candidate, Move
from pqhw_catalog.search.goal import Goal
from pqhw_catalog.search.order import most_promising
from pqhw_catalog.targets import STAGES, target_named
from pqhw_catalog.text import figure
from pqhw_catalog.title import title_of

State = Literal[
    "front",
    "dominated",
    "measuring",
    "waiting",
    "ruled-out",
    "over-cap",
    "over-limit",
    "does-not-fit",
    "no-operation",
    "no-clock",
    "failed",
    "cancelled",
]
STATES: tuple[State, ...] = get_args(State)

_UNDER_WAY = {
    "simulate": "Its simulation is queued or running.",
    "synthesize": "Its simulation or synthesis is queued or running.",
    "route": "Its routing is queued or running.",
}


class Standing(NamedTuple):
    state: State
    reason: str

    @property
    def is_open(self) -> bool:
        return self.state in ("measuring", "waiting")


class Decision:
    """Where each candidate stands, and the measurements to start now."""

    def __init__(self, goal: Goal, candidates: Sequence[Candidate]) -> None:
        self.goal = goal
        self.candidates = candidates
        self.moves: list[Move] = []
        self.standings: dict[int, Standing] = {}
        """By place."""
        self.front: list[int] = []
        """The places of each group's front, from the smallest to the fastest."""
        self.best: list[int] = []
        """The place of each group's best by the goal's figure."""
        self.routing_runs = sum(len(each.paid_routes) for each in candidates)
        kept = (each for each in candidates if not (each.failure or each.is_cancelled))
        self._shared_routes = {key for each in kept for key in each.paid_routes}

        groups: dict[Group, list[int]] = defaultdict(list)
        for place, candidate in enumerate(candidates):
            if standing := self._standing_alone(place, candidate):
                self.standings[place] = standing
            if candidate.group:
                # Which router a worker has shows only in a routed result.
                groups[candidate.group.model_copy(update={"router": None})].append(place)
        self.groups = groups
        """The places of those that are ranked together."""
        knows_every_area = all(self._next_stage(place) == "route" for place in self._busy())
        turns = [self._judge(places) for places in groups.values()]
        # With a limit, groups route in rounds, so that a quick one cannot use up the others' share.
        if knows_every_area and (goal.max_routes is None or not self._busy()):
            for _, place in sorted(filter(None, turns)):
                if self._can_afford(place):
                    self._start(Move(place, "route", self._new_routes(place)))

    @property
    def is_over(self) -> bool:
        return not self._busy()

    def _busy(self) -> list[int]:
        return [place for place, each in self.standings.items() if each.state == "measuring"]

    def _next_stage(self, place: int) -> str:
        candidate = self.candidates[place]
        return candidate.pending or ("route" if candidate.awaits_routing else "synthesize")

    def _start(self, move: Move) -> Standing:
        self.moves.append(move)
        self.routing_runs += len(move.routes)
        self._shared_routes.update(move.routes)
        self.standings[move.place] = Standing("measuring", _UNDER_WAY[move.until])
        return self.standings[move.place]

    def _standing_alone(self, place: int, candidate: Candidate) -> Standing | None:
        """Where a candidate stands, if that does not depend on the others of its group."""
        if failure := candidate.failure:
            if failure.kind == "does-not-fit":
                return Standing("does-not-fit", failure.message)
            return Standing("failed", f"{failure.kind}: {failure.message}".splitlines()[0])
        if candidate.is_cancelled:
            return Standing("cancelled", "Its job was cancelled.")
        if candidate.pending:
            return Standing("measuring", _UNDER_WAY[candidate.pending])
        if candidate.reached is None:
            return self._start(Move(place, self.goal.first_stage))
        if candidate.group is None:
            return Standing("no-operation", f"It has only {', '.join(candidate.operations)}.")
        if reason := self._why_over_a_cap(candidate):
            return Standing("over-cap", reason)
        if candidate.reached == "simulate":
            return self._start(Move(place, "synthesize"))
        if candidate.awaits_routing and not self._new_routes(place):
            return self._start(Move(place, "route"))  # Its clock is measured already.
        return None

    def _why_over_a_cap(self, candidate: Candidate) -> str | None:
        """Checks the caps on the figures of the stages that it has been through."""
        target = target_named(candidate.config.target)
        done = STAGES[: STAGES.index(candidate.reached or "simulate") + 1]
        for name, most, _ in self.goal.caps:
            if FIGURES[name].stage_on(target) in done:
                value = candidate.figures.get(name)
                if value is None:
                    return f"It has no {name}, which has a cap."
                if value > most:
                    return f"It is over the cap of {figure(most)} on {name}, with {figure(value)}."
        return None

    def _judge(self, places: Sequence[int]) -> tuple[int, int] | None:
        """Ranks one group. Returns its routing runs so far, and the candidate to route next."""
        members = {place: self.candidates[place] for place in places}
        undecided = [place for place in places if place not in self.standings]
        front = self._rank([place for place in undecided if members[place].is_complete])
        timed = [each.figures for each in members.values() if "fmax_mhz" in each.figures]
        bound = ClockBound(timed) if timed else None
        unrouted = {}
        for place in (place for place in undecided if members[place].awaits_routing):
            if bound and (reason := self._why_ruled_out(members[place].figures, bound, front)):
                self.standings[place] = Standing("ruled-out", reason)
            elif not self._can_afford(place):
                reason = "It could be better, but routing it would exceed the limit on runs."
                self.standings[place] = Standing("over-limit", reason)
            else:
                self.standings[place] = Standing(
                    "waiting", "It could be better, and may be routed."
                )
                unrouted[place] = members[place].figures
        if not unrouted or any(self.standings[place].state == "measuring" for place in places):
            return None
        spent = sum(len(each.paid_routes) for each in members.values())
        return spent, most_promising(self.goal, unrouted, list(front.values()), timed)

    def _rank(self, places: Sequence[int]) -> dict[int, Values]:
        """Ranks complete candidates within the caps. Returns those on the front with a clock."""
        members = {place: self.candidates[place] for place in places}
        points = [Point(place, c.group, c.figures) for place, c in members.items() if c.group]
        timed = [point for point in points if "fmax_mhz" in point.values]
        goal = self.goal.figure if timed else FIGURES[self.goal.figure].without_clock
        front = [point.key for line in pareto_fronts(timed or points) for point in line]
        self.front += front
        self.best += [each.point.key for each in winners(timed or points, goal or self.goal.figure)]
        time = "latency_us" if timed else "cycles"
        for place, candidate in members.items():
            if time not in candidate.figures:
                reason = candidate.clock_note or "It has no clock, unlike others of its group."
                self.standings[place] = Standing("no-clock", reason)
            elif place in front:
                self.standings[place] = Standing(
                    "front", "None measured is both smaller and faster."
                )
            else:
                like = (key for key in front if members[key].group == candidate.group)
                rivals = {key: members[key].figures for key in like}
                rival = self._rival(candidate.figures, rivals, ("area", time))
                self.standings[place] = Standing("dominated", f"{rival} is as small and as fast.")
        return {place: members[place].figures for place in front if timed}

    def _why_ruled_out(
        self, values: Values, bound: ClockBound, front: Mapping[int, Values]
    ) -> str | None:
        at_best = bound.at_best(values)
        even = (
            f"Even with a clock {bound.factor(values) - 1:.0%} above the fastest routed,"
            f" {figure(bound.fastest_mhz)} MHz,"
        )
        for name, most, _ in self.goal.caps:
            if at_best.get(name, 0) > most:
                return f"{even} its {name} would be over the cap."
        figures = ("area", "latency_us") if self.goal.minimize == "front" else (self.goal.figure,)
        if (rival := self._rival(at_best, front, figures)) is None:
            return None
        return {
            "front": f"{even} it would be no smaller and no faster than {rival}.",
            "at": f"{even} its AT would be no lower than that of {rival}.",
            "latency": f"{even} it would be no faster than {rival}.",
            "area": f"It is no smaller than {rival}.",
        }[self.goal.minimize]

    def _rival(
        self, values: Values, front: Mapping[int, Values], figures: Sequence[str]
    ) -> str | None:
        """The title of a result on the front that is at least as good in all these figures."""
        for place, other in front.items():
            if all(other[name] <= values[name] for name in figures):
                return title_of(self.candidates[place].config).text
        return None

    def _new_routes(self, place: int) -> tuple[str, ...]:
        """Its routing runs, but for those of another candidate with the same netlist."""
        missing = self.candidates[place].missing_routes
        return tuple(key for key in missing if key not in self._shared_routes)

    def _can_afford(self, place: int) -> bool:
        limit = self.goal.max_routes
        return limit is None or self.routing_runs + len(self._new_routes(place)) <= limit
