"""Middleware that checks each request's origin and rate, adds headers, and records the request."""

import math
import time
from collections import OrderedDict
from urllib.parse import urlsplit

import structlog
from prometheus_client import Histogram
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pqhw_api.loopback import is_loopback
from pqhw_api.problems import ProblemError
from pqhw_api.settings import ApiSettings

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_PROBES = ("/healthz", "/readyz")
_MOST_CLIENTS = 10_000

_log = structlog.get_logger()


class Guard:
    def __init__(self, app: ASGIApp, settings: ApiSettings, durations: Histogram) -> None:
        self._app = app
        self._settings = settings
        self._durations = durations
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 500

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._check_origin(Headers(scope=scope)) or self._check_rate(scope)
        try:
            await (refusal.response() if refusal else self._app)(scope, receive, send_with_headers)
        finally:
            seconds = time.perf_counter() - started
            route = getattr(scope.get("route"), "name", "other")
            self._durations.labels(route, status).observe(seconds)
            log = _log.debug if status < 400 or status == 429 else _log.info
            log("request", method=scope["method"], path=scope["path"], status=status)

    def _check_origin(self, headers: Headers) -> ProblemError | None:
        """Refuses other sites' pages when no token is needed.

        They could otherwise reach the server by DNS rebinding or a cross-site POST.
        """
        if not self._settings.open:
            return None
        host = headers.get("host", "")
        try:
            is_local = "@" not in host and is_loopback(urlsplit(f"//{host}").hostname)
        except ValueError:
            is_local = False
        if not is_local:
            return ProblemError(403, "without tokens, the Host header must be loopback", "Host")
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return ProblemError(403, "without tokens, only our own pages may call us", "Origin")
        return None

    def _check_rate(self, scope: Scope) -> ProblemError | None:
        """Refuses a client address that is over its rate.

        Each address has a token bucket that holds one minute's requests.
        """
        if scope["path"] in _PROBES:
            return None
        rate, now = self._settings.requests_per_minute, time.monotonic()
        client = scope["client"][0] if scope.get("client") else ""
        left, last_request = self._buckets.pop(client, (rate, now))
        left = min(rate, left + (now - last_request) * rate / 60)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_CLIENTS:
            self._buckets.popitem(last=False)
        if left >= 1:
            return None
        wait = {"Retry-After": str(math.ceil((1 - left) * 60 / rate))}
        return ProblemError(429, f"over the limit of {rate:,} requests a minute", headers=wait)
