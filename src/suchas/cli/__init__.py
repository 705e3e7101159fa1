"""The command line: a thin caller of the Python API."""

import atexit
import gc
import importlib
import io
import os
import sys

import typer

from suchas.cli.help import SECTIONS, Command, Group
from suchas.model.errors import SuchasError

_WAYS_IN = ["build", "harvest", "organize", "extend"]

app = typer.Typer(
    cls=Group,
    help="Text in, taxonomy out, with the sentences behind every link.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name in (name for names in SECTIONS.values() for name in names):
    command = getattr(importlib.import_module(f"suchas.cli.{'ways_in' if name in _WAYS_IN else name}"), name)
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command(cls=Command)(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows a pipe would get a code page that lacks most letters
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    gc.set_threshold(200_000)  # loading a taxonomy makes many objects, and no garbage
    atexit.register(gc.freeze)
    try:
        try:
            app(prog_name="suchas")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except SuchasError as error:
        sys.exit(str(error))
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try to write the rest as it exits
        if isinstance(error, BrokenPipeError):  # the reader has seen enough
            sys.exit(1)
        what = error.filename or "The output could not be written"
        sys.exit(f"{what}: {error.strerror or error}. Check the permissions and the free space, and try again.")
