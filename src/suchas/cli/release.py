"""suchas release"""

from typing import Annotated

from typer import Argument, Option

from suchas.cli import options
from suchas.cli.output import console, count, printable
from suchas.formats.iris import BASE_IRI
from suchas.project.project import Project


def release(
    name: Annotated[str, Argument(help="Any name that no earlier release has: 1.0, 2025-spring.")],
    folder: options.ProjectFolder = options.DEFAULT_PROJECT,
    base_iri: Annotated[
        str | None, Option(metavar="IRI", help="What the IRI of each concept begins with, in every later export.")
    ] = None,
    author: options.Author = None,
) -> None:
    """Record the taxonomy as published.

    Its concepts keep their IRIs, and stay until a person retires them.
    """
    made, out = Project(folder).release(name, base_iri=base_iri, author=author), console()
    size = f"{count(made.concepts, 'concept')} and {count(made.links, 'link')}"
    out.print(printable(f"Released {made.name}: {size}."), style="bold")
    advice = " Give your own with --base-iri." if made.base_iri == BASE_IRI else ""
    out.print(f"IRIs begin with {made.base_iri}.{advice}")
