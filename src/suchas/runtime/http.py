"""Requests to a server that the user named: a search service or a language model."""

import os
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import httpx2
import socksio

from suchas.model.errors import SuchasError

_LARGEST_REPLY = 50_000_000


class ServiceError(SuchasError):
    """A server gave no usable answer. The message goes on from its name, and never quotes it: it could echo a key."""


class TimedOutError(ServiceError):
    """The whole reply did not come in time."""


def checked_url(address: str, option: str, where_keys_go: str) -> httpx2.URL:
    try:
        url = httpx2.URL(address)
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if "@" in address or url.query:
        raise SuchasError(f"{option} must hold no password and no query, since the project records it. {where_keys_go}")
    if url.scheme not in ("http", "https") or not url.host:
        raise SuchasError(f"{option} {address} is not a web address. Begin it with https:// or http://.")
    return url


def from_environment(name: str) -> str:
    value = os.environ.get(name, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise SuchasError(f"{name} holds a character that cannot be sent. Set it again, in plain ASCII on one line.")
    return value


def user_agent() -> str:
    return f"suchas/{version('suchas')} httpx2/{httpx2.__version__}"


def new_client(direct: bool = False) -> httpx2.Client:
    """It follows no redirect, so a key goes to the named address alone. A `direct` one uses no proxy."""
    try:
        return httpx2.Client(transport=httpx2.HTTPTransport() if direct else None)
    except (ValueError, httpx2.InvalidURL):  # its message would quote the proxy's password
        raise SuchasError(
            "ALL_PROXY, HTTPS_PROXY, HTTP_PROXY or NO_PROXY holds an address that cannot be used. "
            "Begin a proxy's with http://, https://, socks5:// or socks5h://, or unset the variable."
        ) from None
    except OSError as error:
        raise SuchasError(f"The certificates cannot be read ({error}). Check SSL_CERT_FILE.") from error


def send(client: httpx2.Client, request: httpx2.Request, timeout: float) -> tuple[httpx2.Response, bytes]:
    """The response and its body. A server that trickles has twice the `timeout` in all."""
    request.headers.update({"Accept": "application/json", "Accept-Encoding": "gzip"})
    request.extensions["timeout"] = httpx2.Timeout(timeout).as_dict()
    content, deadline = bytearray(), time.monotonic() + 2 * timeout
    try:
        response = client.send(request, stream=True)
        try:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > _LARGEST_REPLY:
                    raise ServiceError(f"sent a reply of over {_LARGEST_REPLY // 10**6} MB. Check the address.")
                if time.monotonic() > deadline:
                    raise httpx2.ReadTimeout("")
        finally:
            response.close()
    except httpx2.TimeoutException:
        raise TimedOutError(f"did not answer within {timeout:g} seconds. Try again later.") from None
    except (httpx2.HTTPError, socksio.SOCKSError) as error:
        cause = "its certificate is not trusted" if "CERTIFICATE" in str(error) else type(error).__name__
        raise ServiceError(f"could not be reached ({cause}). Check the address, the network and any proxy.") from None
    return response, bytes(content)


def retry_after(headers: httpx2.Headers) -> float | None:
    """The seconds that a reply asks for. The header is a number of them, or a date."""
    value = headers.get("Retry-After", "").strip()
    try:
        return int(value) if value.isdigit() else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return None
