"""The command line: a thin caller of the Python API, one file a command."""

import atexit
import gc
import importlib
import io
import sys

import typer

from suchas.model.errors import SuchasError

_COMMANDS = "build harvest organize extend text show explain export evaluate review serve campaign tag release diff"

app = typer.Typer(
    help="Text in, taxonomy out, with the sentences behind every link.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for name in _COMMANDS.split():
    command = getattr(importlib.import_module(f"suchas.cli.{name}"), name)
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows a pipe would get a code page that lacks most letters
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(200_000)  # loading a taxonomy makes many objects, and no garbage
    atexit.register(gc.freeze)
    try:
        app()
    except SuchasError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
