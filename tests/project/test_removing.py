"""A removed document leaves nothing behind but terms."""

import zipfile

import pyarrow as pa
import pyarrow.parquet as pq

import suchas
from suchas.store.database import shared

BIRDS = "Birds such as emus, kiwis and owls lay eggs. An emu is a bird. Drums such as bongos and congas are loud."
MEMO = "A parrot is a bird that will quietly be sold. Birds such as parrots will quietly be sold in May."


def holders(folder, *words):
    """The files of a project that have any of the words, packed or not."""
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        content = path.read_bytes()
        if content.startswith(b"PAR1"):
            content = str(pq.ParquetFile(path).read().to_pydict()).encode()
        elif content.startswith(b"\x28\xb5\x2f\xfd"):
            content = pa.input_stream(path, compression="zstd").read()
        if any(word.encode() in content for word in words):
            yield path.name


def test_neither_its_text_nor_its_name_stays_while_the_project_is_served(tmp_path):
    (birds := tmp_path / "birds.txt").write_text(BIRDS)
    with zipfile.ZipFile(archive := tmp_path / "takeover.zip", "w") as packed:
        packed.writestr("memo.txt", MEMO)
        packed.writestr("layoffs.pdf", "%PDF-1.4 and no more")
    project, options = suchas.Project(tmp_path / "p"), {"workers": 1, "embeddings": "none", "min_confidence": 0.3}
    project.build([birds, archive], **options)
    project.review().rename("parrot", "polly")
    secrets = "quietly be sold", "takeover", "memo.txt", "layoffs"
    assert all("project.db" in holders(project.folder, secret) for secret in secrets)
    with shared(project.database):
        project.review().add_label("polly", "poll")
        project.build([birds], **options)
        assert not list(holders(project.folder, *secrets))
    assert project.runs == 2
