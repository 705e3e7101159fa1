"""suchas review"""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from suchas.cli import options
from suchas.cli.output import console, count, printable
from suchas.project.project import Project


def review(
    file: Annotated[Path, Argument(help="A table with the columns narrower, broader and verdict.")],
    folder: options.ProjectFolder = options.DEFAULT_PROJECT,
    skip_unclear: Annotated[
        bool, Option("--skip-unclear", help="Take the other rows even if some cannot be understood.")
    ] = False,
    new_terms: Annotated[bool, Option("--new-terms", help="Take terms that the project does not have.")] = False,
    author: Annotated[
        str | None, Option(metavar="NAME", help="Who gave the verdicts.", show_default="your user name")
    ] = None,
) -> None:
    """Take verdicts back from a sheet: right, wrong, reversed, same, part, instance or unsure."""
    project, out = Project(folder), console()
    taken = project.review(author).take(file, skip_unclear, new_terms)
    for row in taken.unclear:
        console(stderr=True).print(printable(f"Skipped {row}"), style="yellow")
    kinds = ", ".join(f"{n:,} {kind}" for kind, n in Counter(d.kind for d in taken.stored).most_common())
    out.print(f"Stored {count(len(taken.stored), 'decision')} ({kinds})." if kinds else "Nothing new.", style="bold")
    if taken.known:
        out.print(f"Already in force: {count(taken.known, 'row')}.")
    if taken.overruled:
        out.print(f"Taken from this sheet before, and decided otherwise since: {count(taken.overruled, 'row')}.")
    taxonomy = project.taxonomy()
    out.print(f"The taxonomy has {count(len(taxonomy), 'concept')} and {count(len(taxonomy.links), 'link')}.")
