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
    with_proposals: Annotated[
        bool, Option("--with-proposals", help="After extend, release the proposals that nobody has accepted too.")
    ] = False,
) -> None:
    """Record the taxonomy as published.

    Its concepts keep their IRIs, and stay until a person retires them.
    """
    project, out = Project(folder), console()
    made = project.release(name, base_iri=base_iri, author=author, with_proposals=with_proposals)
    size = f"{count(made.concepts, 'concept')} and {count(made.links, 'link')}"
    out.print(printable(f"Released {made.name}: {size}."), style="bold")
    if (waiting := len(project.taxonomy().links) - made.links) > 0:
        out.print(
            f"It leaves out {count(waiting, 'proposed link')} that nobody has accepted. Review in `suchas serve`."
        )
    advice = " Give your own with --base-iri." if made.base_iri == BASE_IRI else ""
    out.print(f"IRIs begin with {made.base_iri}.{advice}")
