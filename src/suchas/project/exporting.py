"""Choose a writer by the file's extension."""

from pathlib import Path
from typing import TYPE_CHECKING

from suchas.model.errors import SuchasError
from suchas.project.tables import TABLES
from suchas.runtime.files import whole

if TYPE_CHECKING:
    from suchas.project.taxonomy import ProjectTaxonomy


def export(taxonomy: "ProjectTaxonomy", path: Path, table: str | None = None) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".tsv", ".csv", ".ttl"):
        raise SuchasError(f"{path}: suchas writes .tsv, .csv and .ttl. End the name in one of them.")
    if table is not None and (table not in TABLES or suffix == ".ttl"):
        raise SuchasError(f"--table {table}: the tables are {', '.join(TABLES)}, written as .tsv or .csv.")
    try:
        with whole(path) as partial:
            if suffix == ".ttl":
                from suchas.formats.skos import write_skos

                write_skos(taxonomy, partial)
            else:
                from suchas.formats.delimited import write_delimited

                write_delimited(TABLES[table or "links"](taxonomy), partial)
    except OSError as error:
        raise SuchasError(f"{path} cannot be written: {error.strerror}. Choose another place.") from error
