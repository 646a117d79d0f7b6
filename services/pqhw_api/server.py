"""Serves the API on a socket. `python -m pqhw_api.server FD` takes one that is already bound."""

import gc
import socket
import sys
from contextlib import suppress

import uvicorn

from pqhw_api.app import create_app
from pqhw_api.loopback import require_safe_address
from pqhw_api.settings import ApiSettings
from pqhw_api.stalls import dropping_stalled_clients
from pqhw_queue.logs import configure_logs

_SHUTDOWN_SECONDS = 3
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # More than one page of results allocates.


def serve(listener: socket.socket, settings: ApiSettings) -> None:
    require_safe_address(listener, settings.open)
    configure_logs("api")
    config = uvicorn.Config(
        create_app(settings),
        http=dropping_stalled_clients(settings.stall_seconds),
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    # Without this, the garbage collector scans all imported code every few pages, for 80 ms.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])), ApiSettings())
