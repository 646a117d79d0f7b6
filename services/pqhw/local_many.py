"""A sweep or a search on this machine, with a progress bar. `pqhw run` and `pqhw.local` use it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pqhw.progress import Bar
from pqhw_catalog.catalog import Catalog
from pqhw_catalog.config import Config
from pqhw_catalog.progress import Progress
from pqhw_catalog.search.goal import Goal
from pqhw_catalog.sweep import Sweep
from pqhw_catalog.title import title_of
from pqhw_flow.exploring import LocalSearch, OnStart, run_search, run_sweep
from pqhw_flow.local import LocalFlow
from pqhw_flow.settings import FlowSettings


@dataclass(frozen=True)
class ManyRuns:
    catalog: Catalog
    extra_args: Sequence[str]
    """What a command needs beside a configuration, to measure the same RTL."""
    again: bool
    show_progress: bool = True

    def sweep(self, space: Sweep) -> Iterator[tuple[Config, Progress]]:
        """Yields how each configuration has ended."""
        with Bar(show=self.show_progress) as bar:
            yield from run_sweep(
                self._flow(), self.catalog, space, on_start=_on(bar), extra_args=self.extra_args
            )

    def search(self, goal: Goal, space: Sweep) -> LocalSearch:
        with Bar(show=self.show_progress) as bar:
            flow, show = self._flow(), _on(bar)
            return run_search(
                flow, self.catalog, goal, space, on_start=show, extra_args=self.extra_args
            )

    def _flow(self) -> LocalFlow:
        return LocalFlow(FlowSettings(), again=self.again)


def _on(bar: Bar) -> OnStart:
    def show(config: Config, done: int, total: int) -> None:
        bar.update(f"{done + 1} of {total}: {title_of(config).text}, {config.until}", done, total)

    return show
