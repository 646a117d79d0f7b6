"""Lints, type-checks and unit-tests the dashboard, and checks that its API client is current."""

import argparse
import difflib
import json
import sys
from pathlib import Path

from pqhw_api.app import routes_only
from pqhw_cli.dashboard import run_npm, web_build_folder
from pqhw_flow.folders import SetupError

WEB = Path(__file__).parents[1] / "web"
SCHEMA = "src/api/schema.d.ts"


def generate_schema(build_folder: Path) -> str:
    document = build_folder / "openapi.json"
    document.write_text(json.dumps(routes_only().openapi()))
    run_npm(build_folder, "run", "schema", "--", document.name)
    document.unlink()
    return (build_folder / SCHEMA).read_text(encoding="utf-8")


def check(*, update: bool) -> int:
    with web_build_folder(WEB) as build_folder:
        committed, current = (
            (WEB / SCHEMA).read_text(encoding="utf-8"),
            generate_schema(build_folder),
        )
        if update:
            (WEB / SCHEMA).write_text(current, encoding="utf-8")
        elif current != committed:
            versions = (committed.splitlines(), current.splitlines())
            print(*difflib.unified_diff(*versions, "committed", "current", lineterm=""), sep="\n")
            print(f"web/{SCHEMA} is out of date: run scripts/check_web.py --update")
            return 1
        run_npm(build_folder, "run", "check")
    print("Dashboard: the API client is current; Prettier, tsc, ESLint and Vitest pass")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help=f"first rewrite web/{SCHEMA}")
    try:
        return check(update=parser.parse_args().update)
    except SetupError as error:
        print(error)
        return 1


if __name__ == "__main__":
    sys.exit(main())
