import json
import os
import re
import subprocess
import sys
from itertools import pairwise

import pytest
import typer
from typer.testing import CliRunner

from suchas.cli import app
from suchas.cli.show import _json_lines, _lines, _row, _unfold
from suchas.model.taxonomy import Concept, Link, Taxonomy


def test_build_names_what_it_skipped_and_its_hints_work(cli, sample, tmp_path):
    import shlex

    (tmp_path / "more.jsonl").write_text('{"text": "Gongs and other idiophones ring."}\n{broken\n')
    done = cli("build", sample, "more.jsonl", "--workers", 1)
    assert done.returncode == 0
    assert "more.jsonl, line 2" in done.stdout
    assert "Tagging" in done.stderr
    for hint in done.stdout.partition("Next:\n")[2].splitlines()[:3]:
        assert cli(*shlex.split(hint)[1:]).returncode == 0


def test_show_and_explain(cli, built):
    assert "── oboe" in cli("show", "woodwind instruments", "-p", built.folder).stdout
    tree = json.loads(cli("show", "string instrument", "--depth", 1, "--json", "-p", built.folder).stdout)
    assert {"bowed string instrument": []}.items() <= {c["label"]: c["narrower"] for c in tree["narrower"]}.items()
    said = " ".join(cli("explain", "tabla", "drum", "-p", built.folder).stdout.split())
    assert "The tabla is a drum from South Asia. [families.md]" in said


def test_evaluate_stands_beside_the_baseline(cli, built, tmp_path):
    (tmp_path / "gold.tsv").write_text("narrower\tbroader\nTablas\tdrum\ndrum\tpercussion instrument\nlur\tdrum\n")
    result = json.loads(
        cli("evaluate", "gold.tsv", "--json", "--root", "percussion instrument", "-p", built.folder).stdout
    )
    assert (result["taxonomy"]["edges"]["recall"], result["baseline"]["edges"]["recall"]) == (0.6667, 0.3333)
    assert "all under the root" in cli("evaluate", "gold.tsv", "-p", built.folder).stdout


def test_exit_codes(cli, built, tmp_path):
    unknown = cli("show", "clarinett", "-p", built.folder)
    assert (unknown.returncode, unknown.stdout) == (1, "")
    assert "clarinet" in unknown.stderr.partition("nearest")[2]
    assert cli("show", "--depth", "-1").returncode == 2
    assert (cli("build", "missing.txt").returncode, (tmp_path / "taxonomy").exists()) == (1, False)


def test_without_the_embedding_model_the_build_stops_at_once(cli, sample, tmp_path):
    offline = os.environ | {
        "HF_HUB_OFFLINE": "1",
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_CACHE": str(tmp_path / "hub"),
    }
    done = cli("build", sample, env=offline)
    assert done.returncode == 1
    assert "--embeddings none" in done.stderr
    assert "Reading" not in done.stderr


@pytest.mark.parametrize("first", ["show", "--help"])
def test_show_and_help_load_nothing_heavy(built, first):
    command = [sys.executable, "-X", "importtime", "-m", "suchas", first, *["-p", built.folder] * (first == "show")]
    loaded = {
        line.rpartition("| ")[2].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "typer" in loaded
    assert not loaded & {"spacy", "onnxruntime", "numpy", "duckdb", "rdflib", "fastapi", "pyarrow", "ftfy"}


def test_help_names_values_and_not_their_types_and_its_examples_parse():
    commands = typer.main.get_command(app).commands
    for words in [[], *([name] for name in commands), *(["campaign", name] for name in commands["campaign"].commands)]:
        shown = CliRunner().invoke(app, [*words, "--help"], prog_name="suchas", catch_exceptions=False).output
        assert shown.startswith(" ".join(["Usage: suchas", *words]))
        assert not re.search(r"<[a-z]|\b(?:INTEGER|FLOAT|RANGE|None|False)\b", shown), words
        for name, *arguments in map(str.split, re.findall(r"^  suchas (.*)", shown, re.MULTILINE)):
            commands[name].make_context(name, arguments)


def test_a_big_tree_is_cut_to_the_screen_with_the_largest_branch_first():
    root = Concept("r", "r", "root", size=1000)
    branches = [Concept(f"b{n}", f"b{n}", f"branch {n}", size=n) for n in range(44)]
    leaves = [(Concept(f"{b.id}.{n}", f"{b.id}.{n}", "leaf"), b) for b in branches for n in range(b.size)]
    pairs = [*((branch, root) for branch in branches), *leaves]
    Taxonomy([root, *(low for low, _ in pairs)], [Link(low, high, 1, "stated") for low, high in pairs])
    _unfold(top := _row(root, None), 30, 9)
    lines = [line.plain for line in _lines(top)]
    assert 28 <= len(lines) <= 32
    assert ("branch 43" in lines[0], lines[-1].endswith("more")) == (True, True)


def test_a_chain_deeper_than_python_recurses_is_shown_and_explained():
    chain = [Concept(str(n), str(n), f"kind {n}") for n in range(1200)]
    Taxonomy(chain, [Link(low, high, 1, "stated") for high, low in pairwise(chain)])
    _unfold(top := _row(chain[0], None), float("inf"), float("inf"))
    assert list(_lines(top))[-1].plain == "    " * 1198 + "└── kind 1199"
    lines = [line.strip() for line in _json_lines(top)]
    assert (lines.count("{"), lines.count("}"), lines.count('"label": "kind 1199",')) == (1200, 1200, 1)
    assert [link.broader for link in chain[-1].path_to(chain[0])] == chain[-2::-1]


@pytest.mark.parametrize("arguments", [[], ["string instrument"], ["oboe"], ["--depth", 0]])
def test_show_prints_json_as_the_json_module_does(cli, built, arguments):
    printed = cli("show", *arguments, "--json", "-p", built.folder).stdout
    assert printed == json.dumps(json.loads(printed), indent=2) + "\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["show"], ["show", "oboe", "--json"], ["tag", "-"], ["show", "--help"]])
def test_output_that_finds_no_room_is_an_error(built, arguments):
    command = [sys.executable, "-m", "suchas", *arguments, "-p", built.folder]
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run(command, input="An oboe.", stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("The output could not be written: No space left")
