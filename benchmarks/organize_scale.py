"""The time and memory that `organize` takes for 10,000 terms of WordNet, without text.

python -m benchmarks.organize_scale DATA
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from training.regions import Regions

TERMS = 10_000


def main() -> None:
    regions = Regions(Path(sys.argv[1]))
    labels = dict.fromkeys(regions.labels.values())  # in WordNet's order, so that neighbours come together
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "terms.txt").write_text("\n".join(list(labels)[:TERMS]), "utf-8")
        start = time.monotonic()
        command = [sys.executable, "-m", "suchas", "organize", "terms.txt", "--workers", "1"]
        subprocess.run(command, cwd=folder, check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"{TERMS:,} terms: {time.monotonic() - start:.0f} s, {peak:,.0f} MB")


if __name__ == "__main__":
    main()
