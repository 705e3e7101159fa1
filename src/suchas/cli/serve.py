"""suchas serve"""

import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

from typer import Option

from suchas.cli import options
from suchas.cli.output import console
from suchas.project.project import Project


def serve(
    folder: options.ProjectFolder = options.DEFAULT_PROJECT,
    port: Annotated[
        int | None,
        Option(min=0, max=65535, metavar="N", help="The port to listen on.", show_default="8765, or the next free"),
    ] = None,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="The address to listen on; 0.0.0.0 lets colleagues in.")
    ] = "127.0.0.1",
    public_url: Annotated[str | None, Option(metavar="URL", help="The address of a proxy in front of it.")] = None,
    author: options.Author = None,
    browser: Annotated[bool, Option(help="Open the link, when started from a terminal.")] = True,
) -> None:
    """Do the whole job in a browser: build, shape, review and export, and host games."""
    from suchas.web.server import serving

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that project.db is one file again afterwards
    with serving(Project(folder), author, host, port, public_url) as server:
        errors = console(stderr=True)
        errors.print(f"Serving {folder}. Keep this link to yourself, and press Ctrl+C to stop.")
        print(server.link, flush=True)
        if server.access.url != server.url:
            errors.print(f"Players reach it at {server.access.url}.")
        if browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[server.link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run()
