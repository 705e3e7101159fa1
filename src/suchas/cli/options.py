"""Options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from typer import Argument, BadParameter, Option

from suchas.model.draft import Size

Command = Callable[..., None]
SourceName = Literal["local", "wikipedia", "opensearch", "brave", "searxng"]
_SOURCES = ", ".join(get_args(SourceName))

DEFAULT_PROJECT = Path("taxonomy")

ProjectFolder = Annotated[Path, Option("--project", "-p", metavar="DIR", help="The project's folder.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Force = Annotated[bool, Option("--force", help="Overwrite a file that is not the project's own unchanged output.")]
Author = Annotated[str | None, Option(metavar="NAME", help="Your name in the history.", show_default="your user name")]
Texts = Annotated[
    list[str], Argument(metavar="INPUT...", help="Files, folders, globs or archives, or - for standard input.")
]
TextColumns = Annotated[
    list[str] | None, Option("--text-column", metavar="NAME", help="A table's column of text (repeatable).")
]
IdColumn = Annotated[str | None, Option(metavar="NAME", help="A table's column that names each document.")]
Roots = Annotated[list[str] | None, Option("--root", metavar="TERM", help="Keep only this branch (repeatable).")]
MinConfidence = Annotated[
    float | None, Option(min=0, max=1, metavar="X", help="Keep only links at least this sure, from 0 to 1.")
]


def _size(typed: str) -> Size:
    if typed.lower() == "all":
        return "all"
    if not typed.isdecimal() or not int(typed):
        raise BadParameter(f"{typed} is no size. Give a number from 1 up, or all.")
    return int(typed)


class View:
    roots: Roots
    max_concepts: Annotated[
        str | None, Option(parser=_size, metavar="N|all", help="Keep the N most important concepts, or all.")
    ]
    min_confidence: MinConfidence


class Lists:
    exclude: Annotated[Path | None, Option(metavar="FILE", help="Terms that must be no concepts: a list or a sheet.")]
    keep: Annotated[Path | None, Option(metavar="FILE", help="Terms that must be concepts: a list or a sheet.")]
    synonyms: Annotated[Path | None, Option(metavar="FILE", help="Terms that mean the same, a set on each row.")]


class Search:
    source: Annotated[
        SourceName, Option(metavar="NAME", help=f"Where to search: {_SOURCES}. Any but local takes the place of INPUT.")
    ] = "local"
    source_url: Annotated[str | None, Option(metavar="URL", help="The address of the index, instance or api.php.")]
    source_field: Annotated[
        str | None, Option(metavar="NAME", help="The OpenSearch field that holds the text.", show_default="all")
    ]
    max_queries: Annotated[
        int | None, Option(min=1, metavar="N", help="The most queries to a remote source.", show_default="300")
    ]
    method: Annotated[
        Literal["default", "kozareva"] | None,
        Option(metavar="default|kozareva", help="kozareva is the procedure as published in 2010."),
    ]


class Run:
    """Those of every way in."""

    min_confidence: MinConfidence
    text_columns: TextColumns
    id_column: IdColumn
    embeddings: Annotated[
        str | None,
        Option(
            metavar="DIR|none",
            help="A folder with the embedding model, or none.",
            show_default="a model that is fetched once",
        ),
    ]
    model: Annotated[
        str | None, Option(metavar="NAME", help="A spaCy pipeline to tag with.", show_default="the built-in tagger")
    ]
    knowledge: Annotated[
        list[str] | None,
        Option(metavar="wordnet|none|FILE", help="Background to consult (repeatable).", show_default="wordnet"),
    ]
    add: Annotated[bool, Option("--add", help="Read INPUT as well as the project's earlier inputs.")] = False
    replace: Annotated[bool, Option("--replace", help="Go ahead even if this drops what the project held.")] = False
    forget_options: Annotated[
        bool, Option("--forget-options", help="Drop the options remembered from earlier runs.")
    ] = False
    workers: Annotated[
        int | None, Option(min=1, metavar="N", help="How many processes to use.", show_default="all cores")
    ]
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Do the work on this Dask cluster.")]


def taking(*groups: type) -> Callable[[Command], Command]:
    """Gives a command an option for each attribute of the classes `groups`. Those that are set reach it by name."""
    shared = {
        name: inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=vars(group).get(name), annotation=kind)
        for group in groups
        for name, kind in inspect.get_annotations(group).items()
    }

    def decorate(command: Command) -> Command:
        @wraps(command)
        def call(**options: Any) -> None:
            command(**{name: value for name, value in options.items() if value is not None})

        own = [each for each in inspect.signature(command).parameters.values() if each.kind != each.VAR_KEYWORD]
        call.__signature__ = inspect.Signature([*own, *shared.values()])  # type: ignore[attr-defined]
        return call

    return decorate
