"""A rebuild does only what is new, and gives what a fresh build would."""

import shutil

import pyarrow as pa
import pyarrow.parquet as pq

import suchas
from suchas.corpus import parts, tagging
from suchas.pipelines import fingerprints

SECRET = "They play folk instruments such as nyckelharpas and bagpipes."


def test_added_changed_and_removed_files(sample, tmp_path, monkeypatch):
    texts = shutil.copytree(sample, tmp_path / "texts")
    (texts / "old.txt").write_text(SECRET)
    project = suchas.Project(tmp_path / "grown" / "music")
    project.build([texts], workers=1)
    assert SECRET.encode() in project.database.read_bytes()

    (texts / "old.txt").unlink()
    (texts / "new.txt").write_text("Reed instruments such as shawms and crumhorns are loud.")
    with (texts / "families.md").open("a") as file:
        file.write("\n\nBells and other idiophones ring.\n")
    read, tagged, real_read, real_tag = [], [], parts.read_file, tagging.tag
    with monkeypatch.context() as patched:
        patched.setattr(parts, "read_file", lambda path, *rest: read.append(path.name) or real_read(path, *rest))
        patched.setattr(tagging, "tag", lambda words, model: tagged.extend(words) or real_tag(words, model))
        grown = project.build(workers=1)
    assert sorted(read) == ["families.md", "new.txt"]
    assert sorted(words[0] for words in tagged) == ["Bells", "Reed"]

    fresh = suchas.Project(tmp_path / "fresh" / "music").build([texts], workers=1)
    assert grown.to_pandas("pairs").equals(fresh.to_pandas("pairs"))
    assert b"such as nyckelharpas" not in project.database.read_bytes()
    for path in filter(lambda path: path.is_file(), (project.folder / "cache").rglob("*")):
        content = path.read_bytes()
        if path.suffix == ".parquet":
            content = str(pq.ParquetFile(path).read().to_pydict()).encode()
        elif path.suffix == ".kept":
            content = pa.input_stream(path, compression="zstd").read()
        assert b"nyckelharpa" not in content, path


def test_the_name_of_the_projects_folder_changes_nothing(built, sample, tmp_path):
    project = suchas.Project(tmp_path / "Projects [old]" / "key=x" / "text=y" / "music")
    for replace in (False, True):  # the second time from the cache
        taxonomy = project.build([sample], workers=1, replace=replace)
        assert taxonomy.to_pandas("pairs").equals(built.taxonomy().to_pandas("pairs"))


def test_a_changed_model_scores_again(project, tmp_path, monkeypatch):
    def scores():
        stages = set()
        project.build(workers=1, progress=lambda stage, *_: stages.add(stage))
        return "Judging pairs" in stages

    assert not scores()
    (tmp_path / "models").mkdir()
    (tmp_path / "models" / "pair.json").write_text("{}")
    monkeypatch.setattr(fingerprints, "MODELS", tmp_path / "models")
    assert scores()
