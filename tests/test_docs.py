"""The commands and the Python that the docs show are run, page by page, on files with the names that they use."""

import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest
import typer
from typer.testing import CliRunner

import suchas
from suchas.cli import app
from suchas.pipelines.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
# These never end or need another machine, so only their options are checked. Other tests run them on 127.0.0.1.
ELSEWHERE = {"serve", "--source", "--scheduler"}
NLP = """
We compare classifiers such as support vector machines (SVMs), decision trees and perceptrons. A decision tree is a
classifier that asks questions. The perceptron is a linear classifier. Linear classifiers and other classifiers need
features. Language models such as BERT, ELMo and RoBERTa are large. BERT is a language model that reads both ways.
RoBERTa is a language model with more data. They are trained on domains such as Wikipedia. The SVM is a classifier.
"""
FILES = {
    "new-papers/new.txt": "We also tried classifiers such as random forests and decision trees.",
    "articles/zoo.txt": "Animals such as lions and tigers hunt. Animals such as tigers and wolves roam.",
    "export.csv": "Ref,Summary\n1,This is a study of the decision tree and of the SVM.\n",
    "terms.txt": "science\nphysics\nnuclear physics\n",
    "noise.txt": "ELMo\n",
    "synonyms.csv": "decision tree,classification tree\n",
    "top.txt": "Instruments\n  Brass instruments\n  Woodwind instruments\n",
    "physh.ttl": "<urn:c> a <http://www.w3.org/2004/02/skos/core#Concept> ; "
    '<http://www.w3.org/2004/02/skos/core#prefLabel> "classifier" .',
}
SHEETS = {
    "terms.xlsx": ["term", "science", "physics"],
    "glossary.xlsx": ["term", "perceptron"],
    "export.xlsx": ["abstract", "This is a study of the decision tree and of the SVM."],
}


@pytest.fixture(scope="module")
def desk(sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    shutil.copytree(sample, folder / "examples" / "instruments")
    for name, text in (FILES | {"papers/nlp.txt": NLP}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    for name, cells in SHEETS.items():
        book = openpyxl.Workbook()
        for cell in cells:
            book.active.append([cell])
        book.save(folder / name)
    return folder


def commands(page):
    lines = re.findall(r"^(?:    )?(?:\.venv/bin/)?suchas ([a-z]+\b.*)", code_of(page), re.MULTILINE)
    return [shlex.split(line.partition(" | ")[0], comments=True) for line in lines]


def code_of(page):
    text = page.read_text("utf-8")
    return "\n".join([*re.findall(r"^    \S.*", text, re.MULTILINE), *re.findall(r"```sh\n(.*?)```", text, re.DOTALL)])


def give_a_verdict(path):
    book = openpyxl.load_workbook(path)
    header = [cell.value for cell in book.active[1]]
    book.active.cell(2, header.index("verdict") + 1, "yes")
    book.save(path)


def python_of(page):
    """CONTRIBUTING's are pieces to put in the source."""
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL) * (page.stem != "CONTRIBUTING")


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p) or python_of(p)], ids=lambda page: page.stem)
def test_what_a_page_shows_works(page, desk, sample, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(desk, tmp_path / "desk"))
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    text = page.read_text("utf-8")
    if page.stem == "tutorial":
        shutil.rmtree("papers")
        shutil.copytree(sample, "papers")
    if project := {"formats": "taxonomy"}.get(page.stem) or (page.parent.name == "docs" and "-p nlp" in text and "nlp"):
        suchas.Project(project).build(["papers"], min_confidence=0.3)
    for words in commands(page):
        if ELSEWHERE.intersection(words):
            typer.main.get_command(app).commands[words[0]].make_context(words[0], words[1:])
            continue
        if words[0] == "review" and words[1].endswith(".xlsx"):
            give_a_verdict(words[1])
        if page.stem == "organize":
            shutil.rmtree("taxonomy", ignore_errors=True)  # its commands are alternatives
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, (words, result.output)
    for code in python_of(page):
        exec(code, {"suchas": suchas})


def test_links_lead_somewhere():
    for page in [*PAGES, *ROOT.glob("training/**/*.md")]:
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE) if anchor else [""]
            assert anchor in {re.sub(r"[^\w-]", "", title.lower().replace(" ", "-")) for title in headings}, (
                page.name,
                anchor,
            )


def test_every_setting_is_described():
    text = (ROOT / "docs" / "settings.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"`{name}`" not in text] == []
