"""A verdict for a person to read, and in files."""

from dataclasses import dataclass
from pathlib import Path

from pqhw_analysis.gate.formats import HEADINGS, as_junit, as_markdown, finding_cells, summary
from pqhw_analysis.gate.report import Verdict, no_verdict, title
from pqhw_cli.terminal import out, print_whole, printable, table


@dataclass(frozen=True)
class Files:
    json: Path | None
    junit: Path | None
    markdown: Path | None
    base: Path | None

    def write_error(self, error: str) -> None:
        self.write(no_verdict(error), None)

    def write(self, verdict: Verdict, dashboard: str | None) -> None:
        # Only a pass may replace the base, or a second try would pass against the first.
        is_base = self.json and self.base and self.json.resolve() == self.base.resolve()
        for path, text in (
            (
                None if is_base and verdict.exit_status else self.json,
                verdict.model_dump_json(indent=2) + "\n",
            ),
            (self.junit, as_junit(verdict)),
            (self.markdown, as_markdown(verdict, dashboard)),
        ):
            if path:
                path.write_text(text, encoding="utf-8")


def print_verdict(verdict: Verdict) -> None:
    view = table("configuration", HEADINGS[0], numbers=HEADINGS[1:-1])
    view.add_column(HEADINGS[-1])
    for check in verdict.checks:
        rows = [finding_cells(each) for each in check.findings] or [[*[""] * 5, check.status]]
        for place, cells in enumerate(rows):
            view.add_row("" if place else title(check.config), *cells)
    print_whole(view)
    lines = [f"skipped: {reason}" for reason in verdict.skipped]
    lines += [f"note: {title(c.config)}: {note}" for c in verdict.checks for note in c.notes]
    lines += [f"weakened: {change}" for change in verdict.weakened]
    lines += [f"{c.status}: {title(c.config)}: {why}" for c in verdict.checks for why in c.reasons]
    out.print(printable("\n".join(["", *lines, summary(verdict)])), soft_wrap=True)
