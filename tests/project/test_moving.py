"""A project finds its inputs after a move or a copy, and so does one that suchas 0.1 made."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import suchas
from suchas import SuchasError
from suchas.runtime.files import digest, file_digest
from suchas.store.database import MIGRATIONS

MORE = "Flowers such as roses, tulips and daisies grow by the path."


def as_format_7(project, *exports):
    database = project.database
    newest = database.rename(database.with_suffix(".newest"))
    with closing(sqlite3.connect(database, isolation_level=None)) as db:
        db.executescript((MIGRATIONS / "0007_schema.sql").read_text("utf-8"))
        db.executescript(f"PRAGMA user_version = 7; PRAGMA application_id = {int.from_bytes(b'such')}")
        db.execute("ATTACH ? AS newest", [str(newest)])
        query = "SELECT name FROM main.sqlite_master JOIN newest.sqlite_master USING (name, type) WHERE type = 'table'"
        for (table,) in db.execute(query).fetchall():
            columns = ", ".join(row[1] for row in db.execute(f"PRAGMA main.table_info({table})"))
            db.executescript(f"DELETE FROM main.{table}; INSERT INTO main.{table} SELECT {columns} FROM newest.{table}")
    newest.unlink()
    (project.folder / "cache" / "CACHEDIR.TAG").unlink()
    for path in exports:
        (project.folder / "cache" / "exports").mkdir(exist_ok=True)
        (project.folder / "cache" / "exports" / digest(str(path.resolve()))).write_text(file_digest(path))


def documents(project):
    project.build(workers=1)
    with closing(sqlite3.connect(project.database)) as db:
        return {name for (name,) in db.execute("SELECT name FROM documents")} - {"trees.txt", "birds.txt", "fish.txt"}


@pytest.mark.parametrize("old", [False, True], ids=["new", "format 7"])
@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
@pytest.mark.parametrize("given", ["docs", ".", "docs/*.*"])
def test_a_project_that_goes_with_its_documents_reads_those(small, tmp_path, given, carry, old):
    small.build([tmp_path / "work" / given], workers=1).export(outline := tmp_path / "work" / "docs" / "outline.md")
    if old:
        as_format_7(small, outline)
    there = Path(carry(tmp_path / "work", tmp_path / "archive [old]" / "2025"))
    (there / "docs" / "flowers.txt").write_text(MORE)
    project = suchas.Project(there / "taxonomy")
    with pytest.raises(SuchasError, match="one of the project's inputs"):
        project.taxonomy().export(there / "docs" / "trees.txt", force=True)
    assert documents(project) == {"flowers.txt"}
    project.taxonomy().export(there / "docs" / "outline.md")
    assert (project.summary.damaged, (project.folder / ".suchas-cache").exists()) == (0, False)


@pytest.mark.parametrize("old", [False, True], ids=["new", "format 7"])
@pytest.mark.parametrize("given", ["docs", "."])
def test_a_project_that_moves_alone_keeps_its_documents(small, tmp_path, given, old):
    small.build([tmp_path / "work" / given], workers=1)
    if old:
        as_format_7(small)
    (tmp_path / "other" / "docs").mkdir(parents=True)
    (tmp_path / "other" / "docs" / "flowers.txt").write_text(MORE)
    assert documents(suchas.Project(shutil.move(small.folder, tmp_path / "other"))) == set()


def test_an_input_that_is_gone_is_not_guessed(small, tmp_path):
    as_format_7(small)
    shutil.rmtree(tmp_path / "work" / "docs")
    (tmp_path / "work" / "flowers.txt").write_text(MORE)
    with pytest.raises(SuchasError, match="docs: there is no such file"):
        small.build(workers=1)


def test_a_project_from_windows_finds_its_documents(small):
    with closing(sqlite3.connect(small.database)) as db, db:
        db.execute("UPDATE runs SET inputs = json_array(?), folder = ?", [r"Q:\me\docs", r"Q:\me\taxonomy"])
    assert documents(small) == set()


def test_a_cache_of_format_7_that_holds_only_the_list_of_exports(small, tmp_path):
    small.taxonomy().export(outline := tmp_path / "work" / "docs" / "outline.md")
    as_format_7(small, outline)
    for path in (small.folder / "cache").iterdir():
        if path.name != "exports":
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert (documents(small), (small.folder / "cache" / "text").is_dir()) == (set(), True)
    shutil.rmtree(small.folder / "cache")
    assert documents(small) == set()


def test_a_project_of_format_7_that_is_only_readable_opens_and_stays_as_it_is(small, tmp_path, monkeypatch):
    as_format_7(small)
    before = small.database.read_bytes()
    monkeypatch.setattr("os.access", lambda path, mode: False)  # modes do not stop root
    small.taxonomy().export(tmp_path / "outline.md")
    assert "- heron" in (tmp_path / "outline.md").read_text()
    with pytest.raises(SuchasError, match="permissions"):
        small.review().judge("heron", "bird", "wrong")
    assert (small.database.read_bytes(), list(small.folder.glob("*.bak"))) == (before, [])
