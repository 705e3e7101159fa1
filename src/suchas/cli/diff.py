"""suchas diff"""

from collections import Counter
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Argument, Option

from suchas.cli import options
from suchas.cli.output import console, count, notify, print_json, printable
from suchas.model.versions import FATES, Difference
from suchas.project.project import Project

_NAMES = {fate: fate for fate in FATES} | {"cut": "left out by the shape", "unsupported": "no longer supported"}
_COLOURS = {"added": "green", "retired": "red", "unsupported": "yellow"}


def diff(
    name: Annotated[str | None, Argument(help="A release. Without it: the build before the last.")] = None,
    folder: options.ProjectFolder = options.DEFAULT_PROJECT,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write the changed links as a sheet for `suchas review`."),
    ] = None,
    evidence: Annotated[bool, Option("--evidence", help="Give each link in the sheet its best sentence.")] = False,
    force: options.Force = False,
    as_json: options.Json = False,
) -> None:
    """Show what was added, moved, renamed, edited, merged, retired, left out or no longer supported."""
    project = Project(folder)
    if output:
        links = project.taxonomy().export_changes(output, name, evidence=evidence, force=force)
        notify(f"Wrote {count(links, 'changed link')} without a verdict to {output}.")
        return
    found, out = project.diff(name), console()
    if as_json:
        print_json(asdict(found))
        return
    lines = []
    for fate, differences in groupby(found.differences, lambda difference: difference.change):
        lines.append(Text(_NAMES[fate].capitalize(), f"bold {_COLOURS.get(fate, 'cyan')}"))
        lines += [Text.assemble("  ", printable(d.label), (printable(_detail(d)), "dim")) for d in differences]
    since = f"release {found.since.name} ({found.since.time[:10]})" if found.since.name else "the previous build"
    counts = ", ".join(f"{n:,} {_NAMES[fate]}" for fate, n in Counter(d.change for d in found.differences).items())
    lines.append(Text(printable(f"Since {since}: {counts or 'no change'}."), "bold"))
    if name is None and found.since.name == "" and (names := [release.name for release in project.releases]):
        lines.append(Text(printable(f"`suchas diff NAME` compares with a release: {', '.join(names[:8])}."), "dim"))
    out.print(Text("\n").join(lines))


def _detail(difference: Difference) -> str:
    before, after = (", ".join(labels) for labels in (difference.before, difference.after))
    match difference.change:
        case "moved" if before and after:
            return f"  from {before} to {after}"
        case "moved":
            return f"  now under {after}" if after else f"  no longer under {before}"
        case "renamed":
            return f"  was {before}"
        case "edited":
            return "  " + "; ".join(
                [*(f"+ {new}" for new in difference.after), *(f"- {old}" for old in difference.before)]
            )
        case "merged":
            return f"  into {after}"
        case "retired":
            return f"  replaced by {after}" if after else ""
    return f"  under {after}" if after else f"  was under {before}" if before else ""
