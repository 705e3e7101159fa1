"""suchas review"""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from suchas.cli import options
from suchas.cli.output import console, count, notify, printable
from suchas.project.project import Project

_EFFECTS_SHOWN = 20


@options.taking(options.Lists)
def review(
    file: Annotated[Path | None, Argument(help="A table with the columns narrower, broader and verdict.")] = None,
    folder: options.ProjectFolder = options.DEFAULT_PROJECT,
    skip_unclear: Annotated[
        bool, Option("--skip-unclear", help="Take the other rows even if some cannot be understood.")
    ] = False,
    new_terms: Annotated[bool, Option("--new-terms", help="Take terms that the project does not have.")] = False,
    author: options.Author = None,
    **lists: Path,
) -> None:
    """Take verdicts back from a sheet, or take your own lists.

    A verdict is right, wrong, reversed, same, part, instance or unsure.
    """
    if bool(file) == bool(lists):
        raise BadParameter("Give either a sheet, or lists with --exclude, --keep and --synonyms.")
    project, out = Project(folder), console()
    if file:
        taken = project.review(author).take(file, skip_unclear, new_terms)
        for row in taken.unclear:
            notify(f"Skipped {row}")
        kinds = ", ".join(f"{n:,} {kind}" for kind, n in Counter(d.kind for d in taken.stored).most_common())
        out.print(
            f"Stored {count(len(taken.stored), 'decision')} ({kinds})." if kinds else "Nothing new.", style="bold"
        )
        effects = taken.change.effects if taken.change else ()
        for effect in effects[:_EFFECTS_SHOWN]:
            out.print(printable(f"  {effect}"))
        if len(effects) > _EFFECTS_SHOWN:
            out.print("  The History page of `suchas serve` has more.")
        if taken.known:
            out.print(f"Already in force: {count(taken.known, 'row')}.")
        if taken.overruled:
            out.print(f"Taken from this sheet before, and decided otherwise since: {count(taken.overruled, 'row')}.")
    else:
        out.print(printable("\n".join(project.review(author).take_lists(**lists))))
    taxonomy = project.taxonomy()
    out.print(f"The taxonomy has {count(len(taxonomy), 'concept')} and {count(len(taxonomy.links), 'link')}.")
    with project.explorer() as explorer:
        if waiting := explorer.synonyms(0).waiting:
            out.print(f"To judge {count(waiting, 'possible synonym')}: suchas export synonyms.xlsx --table synonyms")
