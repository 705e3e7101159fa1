"""Run scispaCy's HyponymDetector or jate, as their documentation shows, with spaCy's en_core_web_sm.

They need an environment of their own, whose Python the other benchmarks take as --peers:

    micromamba create -p peers -c conda-forge python=3.11 spacy spacy-model-en_core_web_sm pip
    peers/bin/pip install click jate && peers/bin/pip install --no-deps scispacy
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def run_peer(python: str, task: str, documents: Path, again: bool = False) -> dict:
    """What the peer `found` in a JSON Lines file, and its CPU `seconds` after loading."""
    result = documents.with_suffix(f".{task}.json")
    if again or not result.exists():
        one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        subprocess.run([python, "-I", __file__, task, documents, result], check=True, env=one_thread)
    return json.loads(result.read_text("utf-8"))


def _pairs(documents: list[dict]) -> dict:
    import scispacy.hyponym_detector  # noqa: F401 (registers the pipe)
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("hyponym_detector", last=True, config={"extended": False})
    start, found = time.process_time(), []
    for doc, name in nlp.pipe(((d["text"], d["id"]) for d in documents), as_tuples=True, batch_size=8):
        for _, broader, narrower in doc._.hearst_patterns:
            around = doc[max(min(broader.start, narrower.start) - 8, 0) : max(broader.end, narrower.end) + 8]
            found.append([name, narrower.text, broader.text, " ".join(around.text.split())])
    return {"found": found, "seconds": time.process_time() - start}


def _terms(documents: list[dict]) -> dict:
    import jate

    with tempfile.TemporaryDirectory() as folder:
        for number, document in enumerate(documents):
            Path(folder, f"{number}.txt").write_text(document["text"], "utf-8")
        start = time.process_time()
        found = [term.string for term in jate.extract_corpus(folder)]
    return {"found": found, "seconds": time.process_time() - start}


if __name__ == "__main__":
    task, source, target = sys.argv[1:]
    records = [json.loads(line) for line in Path(source).read_text("utf-8").split("\n") if line]
    Path(target).write_text(json.dumps({"pairs": _pairs, "terms": _terms}[task](records)), "utf-8")
