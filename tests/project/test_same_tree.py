"""Equal text gives an equal tree: under any hash seed, with any number of workers, whatever the files are called."""

import os
import shutil
import subprocess
import sys

EVERY_WAY_IN = """if __name__ == "__main__":
    import sys, suchas
    options = {"inputs": ["texts"], "workers": int(sys.argv[1])}
    terms = ["violin", "trumpet", "oboe", "brass instrument", "string instrument", "instrument", "drum"]
    trees = {
        "build": suchas.Project("build").build(**options),
        "cut": suchas.Project("build").taxonomy(max_concepts=30),
        "harvest": suchas.Project("harvest").harvest("instrument", ["violin"], **options),
        "organize": suchas.Project("organize").organize(terms, **options),
        "extend": suchas.Project("extend").extend("outline.txt", **options),
    }
    for name, tree in trees.items():
        tree.export(f"{name}.json", definitions=True)
        tree.export(f"{name}.tsv", table="pairs")
"""


def test_every_way_in_gives_the_same_bytes(sample, tmp_path):
    files = sorted(sample.iterdir())
    results = []
    for seed, workers in enumerate([1, 1, 2]):
        (folder := tmp_path / str(seed) / "texts").mkdir(parents=True)
        for at, path in enumerate(files):
            shutil.copyfile(path, folder / f"{(at + seed) % len(files)}{path.suffix}")
        (folder.parent / "outline.txt").write_text("Instruments\n  Brass instruments\n  Drums\n")
        command = [sys.executable, "-c", EVERY_WAY_IN, str(workers)]
        subprocess.run(command, cwd=folder.parent, env=os.environ | {"PYTHONHASHSEED": str(seed + 1)}, check=True)
        results.append({path.name: path.read_bytes() for path in folder.parent.glob("*.*")})
    assert len(results[0]) == 11
    assert results[1] == results[0] and results[2] == results[0]
