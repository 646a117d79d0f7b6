"""`scripts/benchmark [NAME]...`: times a real service on loopback, with throw-away data."""

import os
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from unittest.mock import patch

from pqhw_catalog.catalog import bundled_tree, load_catalog
from pqhw_catalog.fingerprints.results import tools_fingerprint
from pqhw_catalog.plan import make_plan
from pqhw_catalog.progress import Steps
from pqhw_catalog.result import Result
from pqhw_catalog.sweep import expand
from pqhw_cli.stack.database import open_database
from pqhw_db.results import Measurement, store_results
from pqhw_flow.folders import cache_folder
from pqhw_flow.recipes import compute_toolchain
from pqhw_flow.settings import FlowSettings
from pqhw_flow.simulate import step
from pqhw_flow.tools import find_tools
from pqhw_flow.workspace import Workspace
from tests.browser.speed import scattered, time_explore
from tests.support.flow import measure
from tests.support.service import Service, eventually

ROUTED = {"design": "comba", "set": "saber"}
FILTERS = (
    {"scheme": "ntru", "level": 3},
    {"design": "xnet", "params.beta": 2, "target": "xcup"},
    {"set": "sntrup761", "target": "xc7", "parallelism": 4},
    {"design": "keccak", "params.rounds": 24, "older": False},
    {"level": 5, "dsp": True},  # Matches nothing.
)


def seconds(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def p95(samples):
    return quantiles(samples, n=20)[-1]


def report(name, value, goal):
    print(f"{name:58} {value:>22}   goal: {goal}", flush=True)


def forget_everything(service):
    service.sql("truncate runs, jobs, results cascade")


def answers(folder):
    with Service(folder, rtl=bundled_tree()) as service:
        job = service.wait(service.submit(**ROUTED))
        times = [seconds(lambda: service.submit(**ROUTED)) for _ in range(200)]
        shown = f"{1000 * median(times):.0f} / {1000 * p95(times):.0f} ms"
        report("A measured configuration, median / p95", shown, "50 ms")

        pages, filler = {}, copies(Result.model_validate(job["result"]))
        for size in (10_000, 100_000):
            fill(service, filler, size)
            queries = islice(cycle(FILTERS), 300)
            pages[size] = p95(
                [
                    seconds(lambda q=q: service.api.get("/results", params=q).raise_for_status())
                    for q in queries
                ]
            )
            report(
                f"A filtered page of 100 among {size:,} results, p95",
                f"{1000 * pages[size]:.0f} ms",
                "100 ms",
            )
        report("  their ratio", f"{pages[100_000] / pages[10_000]:.2f}", "2")

        sweep = {"design": "xnet", "set": "all", "params": {"alpha": "all", "beta": "all"}}
        sweep["target"] = ["ecp5-85", "ecp5-45", "xc7", "xcup"]
        report(
            "A sweep of 1,056 jobs accepted",
            f"{seconds(lambda: service.submit('/sweeps', **sweep)):.2f} s",
            "2 s",
        )


def copies(result):
    """One real result under many configurations. Only its size and its columns matter here."""
    catalog = load_catalog()
    everything = {"design": "all", "parallelism": "all", "target": "all"}
    plans = [make_plan(catalog, config) for config in expand(catalog, everything, 10**5).configs]
    toolchain = compute_toolchain(find_tools(FlowSettings()))
    for number, steps in enumerate(cycle([Steps(plan, toolchain) for plan in plans])):
        plan = steps.plan
        tools = tools_fingerprint(toolchain, plan.recipe_keys())
        prints = result.fingerprints.model_copy(
            update={"runs": (str(number),), "rtl": plan.rtl, "tools": tools}
        )
        copy = result.model_copy(update={"config": plan.config, "fingerprints": prints})
        yield Measurement.of(steps, copy)


def fill(service, filler, size):
    with open_database(service.data) as engine:
        while missing := size - service.sql("select count(*) from results")[0][0]:
            with engine.begin() as connection:
                store_results(connection, list(islice(filler, min(missing, 5000))))
    service.sql("analyze")
    service.sql("checkpoint")


def overhead(folder):
    """Bare time is that spent inside the tool commands and the simulator, in a local run."""
    document, inside, bare, served = ROUTED | {"by_module": False}, [], [], []

    def timed(function):
        def wrapper(*arguments):
            started = time.perf_counter()
            value = function(*arguments)
            inside.append(time.perf_counter() - started)
            return value

        return wrapper

    with Service(folder, rtl=bundled_tree()) as service:
        for attempt in range(4):
            inside.clear()
            with (
                patch.dict(os.environ, PQHW_STAGE_CACHE=str(folder / str(attempt))),
                patch.object(Workspace, "run", timed(Workspace.run)),
                patch.object(step, "run_passes_on", timed(step.run_passes_on)),
            ):
                measure(**document)
            bare.append(sum(inside))
            forget_everything(service)
            served.append(seconds(lambda: service.wait(service.submit(**document))))
    # The first round warms the compiler cache.
    bare, served = median(bare[1:]), median(served[1:])
    report(
        "A routed job, bare / through the service",
        f"{bare:.1f} / {served:.1f} s",
        f"{1.05 * bare + 1:.1f} s",
    )


def scaling(folder):
    sweep = {"set": "ntruhps2048509", "until": "simulate", "parallelism": "all"}
    with Service(folder, "--slots", "0", build_jobs=1) as service:

        def with_one_more_worker(count):
            service.start_worker("--queue", "simulate")
            eventually(lambda: len(service.get("/workers")["items"]) == count)

        def sweep_seconds():
            forget_everything(service)
            # Polled as `pqhw submit --wait` does, since the client shares the workers' cores.
            return seconds(lambda: service.wait(service.submit("/sweeps", **sweep), pause=1))

        with_one_more_worker(1)
        sweep_seconds()  # Warms the compiler cache.
        one = sweep_seconds()
        with_one_more_worker(2)
        two = sweep_seconds()
    report(
        "A sweep of 16 jobs, one worker / two", f"{one:.0f} / {two:.0f} s = {one / two:.2f}", "1.6"
    )


def first_cycles(folder):
    """With the tools installed, and a compiler cache that has seen no design."""
    folder.chmod(0o755)
    (folder / "cache").mkdir()
    for name in ("tools", "yowasp"):
        (folder / "cache" / name).symlink_to(cache_folder() / name)
    with Service(folder, rtl=bundled_tree(), cache=folder / "cache") as service:
        for design, name, degree in (
            ("xnet", "ntruhps2048509", 1),
            ("xnet", "sntrup1277", 4),
            ("xnet-unified", "sntrup1277", 1),
            ("comba", "sntrup1277", 1),
            ("hqc-mul", "hqc-5", 4),
            ("keccak", "fips202", 1),
        ):
            document = {"design": design, "set": name, "parallelism": degree, "until": "simulate"}
            took = seconds(
                lambda d=document: service.wait(service.submit(**d))["result"]["verified"]
            )
            report(
                f"Cycles of a new {design}, {name}, parallelism {degree}", f"{took:.1f} s", "15 s"
            )


def dashboard(folder):
    """The first visit finds 10,000 results that the API has never read, which is its worst case."""
    with Service(folder, "--slots", "0", dashboard=True, rtl=bundled_tree()) as service:
        fill(service, scattered(), 10_000)
        (cold, *visits), changes, size = time_explore(service.url, 10_000)
    report("First chart of 10,000 results, median", f"{median(visits) / 1000:.2f} s", "2 s")
    report("  with none of them in the API's memory", f"{cold / 1000:.2f} s", "2 s")
    shown = f"{median(changes):.0f} / {max(changes):.0f} ms"
    report("A change of filter, median / slowest", shown, "200 ms")
    report("Gzipped JavaScript of the first page", f"{size / 1000:.0f} kB", "700 kB")


if __name__ == "__main__":
    everything = (answers, overhead, scaling, first_cycles, dashboard)
    benchmarks = {each.__name__: each for each in everything}
    if unknown := set(sys.argv[1:]) - set(benchmarks):
        sys.exit(f"unknown benchmark {', '.join(unknown)}; choose from {', '.join(benchmarks)}")
    for name in sys.argv[1:] or benchmarks:
        with tempfile.TemporaryDirectory() as scratch:
            benchmarks[name](Path(scratch))
