"""What a remote search service must say about itself, and how any of them is asked over HTTP."""

import json
import os
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any

import httpx2
import socksio

from suchas.model.errors import SuchasError
from suchas.sources.source import Snippet

TIMEOUT = 30.0
FIRST_WAIT = 5.0  # before asking again, where the service names no time; it doubles
_ATTEMPTS = 4
_SLOW = 1.0  # seconds
_COMMON_PHRASE = "such as"
_LONGEST_WAIT = 120.0
_LARGEST_REPLY = 50_000_000


class ServiceError(SuchasError):
    """A service gave no usable answer. The message never quotes the service, which could echo a key."""


class BusyError(ServiceError):
    """The service asks to be asked again later."""


class SilenceError(BusyError):
    """No hits, from a service that may not have searched. A phrase that has hits everywhere will tell."""


@dataclass
class Reply:
    snippets: list[Snippet] = field(default_factory=list)
    total: int | None = None  # the hits on all pages, where the service counts them
    more: bool = False


class Service(ABC):
    name: str
    pause = 0.0  # seconds between requests
    pause_if_slow = 0.0  # after a slow one
    refusal = "Check that it is open to you."  # what to do about 401 and 403

    def __init__(self, address: str) -> None:
        try:
            url = httpx2.URL(address)
        except httpx2.InvalidURL:
            url = httpx2.URL()
        if "@" in address or url.query:
            raise SuchasError(
                "--source-url must hold no password and no query, since the project records it. "
                "Keys come from the environment: see docs/harvest.md."
            )
        if url.scheme not in ("http", "https") or not url.host:
            raise SuchasError(f"--source-url {address} is not a web address. Begin it with https:// or http://.")
        self.address, self.host = address.rstrip("/"), url.host
        self.headers = {"User-Agent": f"suchas/{version('suchas')} httpx2/{httpx2.__version__}"}

    @property
    def identity(self) -> str:
        """All that a reply depends on, besides the query."""
        return f"{self.name} {self.address}"

    @abstractmethod
    def request(self, phrase: str, page: int) -> httpx2.Request:
        """For a page of the hits, from 0. `phrase` has been through `query_words`."""

    @abstractmethod
    def read(self, body: Any, page: int) -> Reply:
        """May raise whatever a body of the wrong shape causes."""

    def adapt(self, response: httpx2.Response) -> bool:
        """Hears of a failed request. True if the next will be of another form, and so is worth sending."""
        return False

    def wait(self, headers: httpx2.Headers) -> float | None:
        """The seconds that a reply asks for. Retry-After is a number of them, or a date."""
        value = headers.get("Retry-After", "").strip()
        try:
            return int(value) if value.isdigit() else (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
        except (ValueError, TypeError):
            return None


def from_environment(name: str) -> str:
    value = os.environ.get(name, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise SuchasError(f"{name} holds a character that cannot be sent. Set it again, in plain ASCII on one line.")
    return value


class Caller:
    """Asks one service, a request at a time and at the pace that it wants."""

    def __init__(self, service: Service) -> None:
        self._service = service
        try:
            self._client = httpx2.Client()  # it follows no redirect, so a key goes to the named address alone
        except (ValueError, httpx2.InvalidURL):  # its message would quote the proxy's password
            raise SuchasError(
                "ALL_PROXY, HTTPS_PROXY, HTTP_PROXY or NO_PROXY holds an address that cannot be used. "
                "Begin a proxy's with http://, https://, socks5:// or socks5h://, or unset the variable."
            ) from None
        except OSError as error:
            raise SuchasError(f"The certificates cannot be read ({error}). Check SSL_CERT_FILE.") from error
        self._next = 0.0

    def close(self) -> None:
        self._client.close()

    def ask(self, phrase: str, page: int) -> Reply:
        attempt = 0
        while True:
            time.sleep(max(self._next - time.monotonic(), 0))
            started = time.monotonic()
            response, content = self._send(self._service.request(phrase, page))
            slow = time.monotonic() - started > _SLOW
            pause = max(self._service.pause, self._service.pause_if_slow * slow)
            wait = self._service.wait(response.headers)
            self._next = time.monotonic() + max(min(wait or 0, FIRST_WAIT), pause)
            if response.is_error and self._service.adapt(response):
                continue
            try:
                return self._read(response.status_code, content, page)
            except BusyError as error:
                attempt += 1
                wait = FIRST_WAIT * 2 ** (attempt - 1) if wait is None else wait
                if attempt == _ATTEMPTS or wait > _LONGEST_WAIT:
                    when = f"in {wait / 60:,.0f} minutes" if wait > _LONGEST_WAIT else "later"
                    raise ServiceError(f"{error} Try again {when}.") from None
                if isinstance(error, SilenceError) and (phrase, page) != (_COMMON_PHRASE, 0):
                    self.ask(_COMMON_PHRASE, 0)
                else:
                    self._next = time.monotonic() + max(wait, pause)

    def _send(self, request: httpx2.Request) -> tuple[httpx2.Response, bytes]:
        request.headers.update(self._service.headers | {"Accept": "application/json", "Accept-Encoding": "gzip"})
        request.extensions["timeout"] = httpx2.Timeout(TIMEOUT).as_dict()
        content, deadline = bytearray(), time.monotonic() + 2 * TIMEOUT
        try:
            response = self._client.send(request, stream=True)
            try:
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > _LARGEST_REPLY:
                        raise ServiceError(f"sent a reply of over {_LARGEST_REPLY // 10**6} MB. Check --source-url.")
                    if time.monotonic() > deadline:
                        raise httpx2.ReadTimeout("")
            finally:
                response.close()
        except httpx2.TimeoutException:
            raise ServiceError(f"did not answer within {TIMEOUT:g} seconds. Try again later.") from None
        except (httpx2.HTTPError, socksio.SOCKSError) as error:
            cause = "its certificate is not trusted" if "CERTIFICATE" in str(error) else type(error).__name__
            raise ServiceError(
                f"could not be reached ({cause}). Check the address, the network and any proxy."
            ) from None
        return response, bytes(content)

    def _read(self, status: int, content: bytes, page: int) -> Reply:
        if status in (429, 502, 503, 504):
            raise BusyError(f"{'limits the rate of queries' if status == 429 else 'is unavailable'} (HTTP {status}).")
        if status in (401, 402, 403, 422):
            raise ServiceError(f"refused the query (HTTP {status}). {self._service.refusal}")
        if status != 200:
            raise ServiceError(f"{'redirects' if status // 100 == 3 else 'failed'} (HTTP {status}). Check the address.")
        try:
            return self._service.read(json.loads(content), page)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise ServiceError(f"sent a reply that is not {self._service.name}'s JSON. Check the address.") from None
