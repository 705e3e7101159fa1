"""Time and memory of whole builds, each from an empty project. Run it on an idle machine with two cores.

    python -m benchmarks.speed DATA WORK [--peers PYTHON] [--only PART...]

benchmarks/peers.py says what PYTHON is.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
import zstandard

from benchmarks.peers import run_peer
from suchas import Project
from suchas.corpus.cleaning import paragraphs
from suchas.corpus.sentences import split_sentences

PARTS = ["demo", "papers", "fresh", "later", "growth", "rows", "start"]
PEER_SAMPLE = 100  # it reads one paper in so many


class Cost(NamedTuple):
    wall: float
    cpu: float
    memory: float  # the peak of all processes together, in GB


def suchas(*arguments: object) -> Cost:
    start, before, peak = time.monotonic(), psutil.Process().cpu_times(), 0
    command = [sys.executable, "-m", "suchas", *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.returncode is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            process.returncode = process.wait(0.5)
    if process.returncode:
        raise SystemExit(f"This failed: {' '.join(command)}")
    after = psutil.Process().cpu_times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(time.monotonic() - start, cpu, peak / 1e9)


def build(name: str, work: Path, *arguments: object) -> Cost:
    if "--add" not in arguments:
        shutil.rmtree(work / name, ignore_errors=True)
    cost = suchas("build", *arguments, "-p", work / name)
    words = Project(work / name).summary.words
    print(f"{name}: {words:,} words, {cost.wall:.0f} s, {cost.cpu:.0f} CPU s, {cost.memory:.2f} GB", flush=True)
    return cost


def records(*paths: Path) -> list[dict]:
    found = []
    for path in paths:
        with zstandard.open(path, "rt", encoding="utf-8") as file:
            found += map(json.loads, file)
    return found


def written(path: Path, documents: list[dict]) -> Path:
    path.write_text("".join(json.dumps(document) + "\n" for document in documents), "utf-8")
    return path


def beside_the_peer(papers: list[Path], work: Path, peers: str | None) -> None:
    """All but the last hundredth of the papers are built, and then that is added."""
    last, count = records(papers[-1]), len(records(*papers)) // 100
    most, more = written(work / "most.jsonl", last[:-count]), written(work / "more.jsonl", last[-count:])
    full = build("papers", work, *papers[:-1], most)
    rate = Project(work / "papers").summary.words / full.cpu
    print(f"  {rate:,.0f} words per CPU second", flush=True)
    print(f"  adding a hundredth takes {build('papers', work, more, '--add').wall / full.wall:.0%} of the time")
    if peers:
        sample = records(*papers)[::PEER_SAMPLE]
        seconds = run_peer(peers, "pairs", written(work / "sample.jsonl", sample), again=True)["seconds"]
        theirs = sum(len(document["text"].split()) for document in sample) / seconds
        print(f"  HyponymDetector: {theirs:,.0f} words per CPU second; suchas does {rate / theirs:.1f} times that")


def fresh(papers: list[Path], work: Path) -> None:
    build("fresh", work, *papers)
    links = [Project(work / name).taxonomy().to_pandas() for name in ("fresh", "papers")]
    print(f"  the links are those of the build that was added to: {links[0].equals(links[1])}")


def adding_last(abstracts: Path, work: Path) -> None:
    """As much new text again, in a file whose name comes after all others: then the earlier shards stay as they are."""
    shutil.rmtree(work / "later", ignore_errors=True)
    shutil.copytree(work / "papers", work / "later")
    build("later", work, written(work / "year-2.jsonl", records(abstracts)[:2200]), "--add")


def growth(everything: list[Path], work: Path) -> None:
    """Every tenth document of all the corpora, with one worker and with two; then all of them."""
    tenth = written(work / "tenth.jsonl", records(*everything)[::10])
    alone, small = build("alone", work, tenth, "--workers", 1), build("tenth", work, tenth)
    print(f"  two workers are {alone.wall / small.wall:.2f} times as fast as one", flush=True)
    large = build("everything", work, *everything)
    print(f"  {large.wall / small.wall:.1f} times the time, {large.memory / small.memory:.1f} times the memory")


def rows(papers: list[Path], work: Path) -> None:
    """Every sentence of the papers as a row of its own, against the papers whole."""
    sentences = (s for d in records(*papers) for _, part in paragraphs(d["text"]) for s in split_sentences(part))
    table = [{"id": str(number), "text": sentence} for number, sentence in enumerate(sentences)]
    path, count = written(work / "rows.jsonl", table), len(table)
    del table
    print(f"  {count:,} rows: {build('rows', work, path).cpu:.0f} CPU s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--peers", metavar="PYTHON")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    corpora, work = arguments.data / "corpora", arguments.work
    papers = sorted((corpora / "nlp").glob("papers-*.jsonl.zst"))
    work.mkdir(parents=True, exist_ok=True)
    for part in arguments.only:
        if part == "demo":
            build("animals", work, corpora / "demo" / "animals.jsonl.zst")
        elif part == "papers":
            beside_the_peer(papers, work, arguments.peers)
        elif part == "fresh":
            fresh(papers, work)
        elif part == "later":
            adding_last(corpora / "nlp" / "abstracts-00.jsonl.zst", work)
        elif part == "growth":
            growth([*sorted((corpora / "nlp").glob("*.zst")), *sorted((corpora / "general").glob("*.zst"))], work)
        elif part == "rows":
            rows(papers, work)
        else:
            for command in (["--help"], ["show", "-p", work / "papers"]):
                print(f"suchas {command[0]}: {median(suchas(*command).wall for _ in range(9)):.2f} s")


if __name__ == "__main__":
    main()
