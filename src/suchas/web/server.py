"""Listen, and serve a project until stopped."""

import errno
import gc
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import uvicorn

from suchas.model.errors import SuchasError
from suchas.project.project import Project
from suchas.web.app import create_app
from suchas.web.context import Context
from suchas.web.guard import Access
from suchas.web.hosting import Host

USUAL_PORT = 8765
_EVERYWHERE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


@dataclass
class Server:
    url: str  # on this machine
    access: Access
    listener: socket.socket
    engine: uvicorn.Server

    @property
    def link(self) -> str:
        return f"{self.url}/?token={self.access.token}"

    def run(self) -> None:
        gc.freeze()  # or some page waits while the collector searches all that was imported
        self.engine.run([self.listener])


@contextmanager
def serving(
    project: Project,
    author: str | None,
    host: str = "127.0.0.1",
    port: int | None = None,
    public_url: str | None = None,
) -> Iterator[Server]:
    """A server that listens already; `run` answers."""
    public = public_url and origin_of(public_url)
    with _listen(host, port) as listener, Host(project) as hosted:
        port = listener.getsockname()[1]
        local = _url(_EVERYWHERE.get(host, host), port)
        names = [socket.gethostname().lower()] if host in _EVERYWHERE else [host.lower()]
        access = Access(public or _url(names[0], port), names)
        context = Context(project, hosted, access, author)
        # No log of requests: the first one holds the token.
        config = uvicorn.Config(
            create_app(context), access_log=False, log_level="warning", ws="none", timeout_graceful_shutdown=5
        )
        yield Server(local, access, listener, uvicorn.Server(config))


def origin_of(url: str) -> str:
    try:
        parts = urlsplit(url)
        usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
    except (ValueError, KeyError):
        parts = urlsplit("")
    if not parts.hostname or parts.path.strip("/") or parts.query:
        raise SuchasError(f"{url} cannot be the server's address. Give one without a path: https://games.example.org")
    return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}".lower()


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the usual one or the next that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=1024)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise SuchasError(
                    f"suchas cannot listen on {host}: {error.strerror}. Check --host and --port."
                ) from error
        else:
            # Connections inherit this. Without it each small reply waits 40 ms for the client's acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise SuchasError(f"Port {candidate} is in use. Choose another with --port.")
