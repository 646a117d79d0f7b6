#!/usr/bin/env python3
"""The image's health check: a worker's heartbeats if there are any, else the API's /readyz."""

import os
import sys
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

# A beat is due every 5 s, but an unreachable database can hold one up for half a minute.
STALE_SECONDS = 90
READY_URL = "http://127.0.0.1:8000/readyz"


def complaint() -> str | None:
    if beats := sorted(Path(os.environ["PQHW_HEARTBEAT_FOLDER"]).glob("*")):
        stale = [beat.name for beat in beats if time.time() - beat.stat().st_mtime > STALE_SECONDS]
        return f"no heartbeat from: {', '.join(stale)}" if stale else None
    try:
        build_opener(ProxyHandler({})).open(READY_URL, timeout=8).close()
    except OSError as error:
        return f"no worker has started, and {READY_URL} gives: {error}"
    return None


if __name__ == "__main__":
    sys.exit(complaint())
