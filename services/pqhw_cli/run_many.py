"""`pqhw run` with lists: a sweep or a search with no server."""

from collections.abc import Mapping
from typing import Any

from pqhw.local_many import ManyRuns
from pqhw_catalog.cautions import caution_of
from pqhw_catalog.invocation import with_local_command
from pqhw_catalog.reports import Failure
from pqhw_catalog.result import Result
from pqhw_catalog.sweep import Sweep
from pqhw_catalog.title import title_of
from pqhw_cli.results_table import print_results
from pqhw_cli.search_view import failure_of, report_search
from pqhw_cli.submitting import report_skipped
from pqhw_cli.terminal import print_json
from pqhw_flow.exploring import plan_search, plan_sweep


def sweep_and_print(runs: ManyRuns, document: Mapping[str, object], *, as_json: bool) -> None:
    """Measures every configuration. Raises `CommandError` at the end if any has failed."""
    space = plan_sweep(runs.catalog, document)
    skipped = _reported_skips(space)
    ended = list(runs.sweep(space))
    results = [_document(each.result) for _, each in ended if each.is_listed and each.result]
    failures = [
        {
            "config": config.model_dump(),
            "title": title_of(config).model_dump(),
            "error": with_local_command(progress.failure).model_dump(),
        }
        for config, progress in ended
        if progress.failure
    ]
    if as_json:
        counts = {"status": "failed" if failures else "succeeded", "total": len(ended)}
        print_json(counts | {"results": results, "failures": failures, "skipped": skipped})
    elif results:
        print_results(results)
    if failures:
        raise failure_of(failures, len(ended))


def search_and_print(runs: ManyRuns, document: Mapping[str, object], *, as_json: bool) -> None:
    goal, space = plan_search(runs.catalog, document)
    _reported_skips(space)
    ended = runs.search(goal, space)
    search = ended.model_dump(mode="json")
    search |= {"front": [*map(_document, ended.front)], "best": [*map(_document, ended.best)]}
    for each in (each for each in search["configurations"] if each["error"]):
        each["error"] = with_local_command(Failure(**each["error"])).model_dump()
    report_search(search, as_json=as_json)


def _reported_skips(space: Sweep) -> list[dict[str, Any]]:
    skipped = [each.model_dump() for each in space.skipped]
    report_skipped(skipped)
    return skipped


def _document(result: Result) -> dict[str, Any]:
    document = result.model_dump(mode="json")
    return document | {"caution": caution_of(document)}
