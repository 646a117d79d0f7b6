"""The HTTP client. A server that cannot answer is never a verdict."""

import json
import os
import time
from collections.abc import Iterator
from typing import Any

import httpx

from pqhw_cli.exits import CommandError, Status
from pqhw_cli.terminal import err

DEFAULT_URL = "http://127.0.0.1:8000"

Query = list[tuple[str, Any]]

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_RETRY_SECONDS = 1


class RefusedError(CommandError):
    def __init__(self, detail: str, field: str | None) -> None:
        super().__init__(Status.USAGE, detail)
        self.field = field


class UnreachableError(CommandError):
    pass


class Client:
    def __init__(self) -> None:
        self.url = (os.environ.get("PQHW_URL") or DEFAULT_URL).strip().rstrip("/")
        public = os.environ.get("PQHW_PUBLIC_URL", "").rstrip("/")
        self.dashboard = public or self.url.removesuffix("/api/v1")
        token = os.environ.get("PQHW_TOKEN", "").strip()
        if not (token.isascii() and token.isprintable()):
            raise CommandError(Status.USAGE, "PQHW_TOKEN holds characters that no token has")
        try:
            base = httpx.URL(f"{self.url.removesuffix('/api/v1')}/api/v1")
        except httpx.InvalidURL:
            base = httpx.URL()
        if base.scheme not in ("http", "https") or not base.host:
            raise CommandError(Status.USAGE, f"PQHW_URL must be like {DEFAULT_URL}")
        self._http = httpx.Client(
            base_url=base,
            headers={"Authorization": f"Bearer {token}"} if token else {},
            timeout=httpx.Timeout(120, connect=10),
            trust_env=base.host not in _LOOPBACK,  # A proxy cannot reach our loopback.
        )

    def post(self, path: str, document: object, query: Query | None = None) -> Any:
        """Sent once: a second try could submit the same work twice."""
        body = json.dumps(document)
        headers = {"Content-Type": "application/json"}
        return self._json(self._send("POST", path, content=body, headers=headers, params=query))

    def upload(self, path: str, data: bytes, query: Query) -> Any:
        return self._json(self._send("POST", path, content=data, params=query))

    def delete(self, path: str) -> None:
        self._send("DELETE", path)

    def get(self, path: str, query: Query | None = None, patience: float = 0) -> Any:
        """Rides out an outage of up to `patience` seconds."""
        deadline, warned = time.monotonic() + patience, False
        while True:
            try:
                return self._json(self._send("GET", path, params=query))
            except CommandError as error:
                if error.status != Status.NO_VERDICT or time.monotonic() >= deadline:
                    raise
                if not warned:
                    err.print(f"{error}; trying again for {patience:g} s")
                warned = True
                time.sleep(_RETRY_SECONDS)

    def items(self, path: str, query: Query, patience: float = 0) -> Iterator[Any]:
        cursor: Query = []
        while True:
            page = self.get(path, [*query, ("limit", 500), *cursor], patience)
            yield from page["items"]
            if page["next"] is None:
                return
            cursor = [("cursor", page["next"])]

    def download(self, path: str, query: Query) -> bytes:
        return self._send("GET", path, params=query).content

    def _send(self, method: str, path: str, **options: Any) -> httpx.Response:
        try:
            response = self._http.request(method, path, **options)
        except httpx.HTTPError as error:
            message = f"cannot reach {self.url}: {error or type(error).__name__}"
            raise UnreachableError(Status.NO_VERDICT, message) from None
        if response.is_success:
            return response
        if response.headers.get("content-type") != "application/problem+json":
            raise CommandError(Status.NO_VERDICT, f"{self.url} answered {response.status_code}")
        problem = response.json()
        if response.is_server_error or response.status_code == 429:
            raise CommandError(Status.NO_VERDICT, problem["detail"])
        hint = " (set PQHW_TOKEN)" if response.status_code == 401 else ""
        raise RefusedError(problem["detail"] + hint, problem.get("field"))

    def _json(self, response: httpx.Response) -> Any:
        try:
            return response.json()
        except ValueError:
            raise CommandError(Status.NO_VERDICT, f"{self.url} is not a pqhw server") from None
