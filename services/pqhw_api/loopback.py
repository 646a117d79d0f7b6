"""Tells loopback addresses, the only ones that may be served without tokens, from others."""

import ipaddress
import socket

from pqhw_catalog.choices import ConfigError


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def require_safe_address(listener: socket.socket, is_open: bool) -> None:
    """Refuses to serve without tokens on any address but loopback."""
    if is_open and not is_loopback(address := listener.getsockname()[0]):
        raise ConfigError("open", f"PQHW_OPEN is for loopback only; on {address}, use tokens")
