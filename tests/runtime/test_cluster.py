"""A real Dask scheduler and real workers, on 127.0.0.1 and without dashboards."""

import json
import subprocess
import sys
import time

import pytest

import suchas
from suchas.runtime import workers

TABLES = ["links", "pairs", "terms", "patterns", "evidence"]


@pytest.fixture
def cluster(tmp_path):
    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, "--host=127.0.0.1", "--no-dashboard"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen([*command, "--dashboard-address=127.0.0.1:0", f"--scheduler-file={file}"], **quiet)

    file = tmp_path / "scheduler.json"
    processes = [dask("scheduler", "--port=0")]
    processes += [dask("worker", "--nthreads=1", "--no-nanny", f"--local-directory={tmp_path}") for _ in range(2)]
    try:
        while not file.exists() or not file.read_text().rstrip().endswith("}"):
            assert processes[0].poll() is None
            time.sleep(0.1)
        yield json.loads(file.read_text())["address"], processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def exports(taxonomy, folder):
    taxonomy.export(folder / "all.ttl")
    for table in TABLES:
        taxonomy.export(folder / f"{table}.tsv", table=table)
    return [(folder / name).read_bytes() for name in ["all.ttl", *(f"{table}.tsv" for table in TABLES)]]


def test_a_cluster_that_loses_a_worker_gives_the_bytes_of_a_local_build(
    cluster, sample, long_text, tmp_path, monkeypatch
):
    address, hands = cluster
    tasks = {}

    def lose_one(stage, done, total):
        tasks[stage] = total
        if stage == "Matching patterns" and done == 1:
            hands[0].kill()

    inputs = [sample, long_text]
    with monkeypatch.context() as patched:
        patched.setattr("suchas.runtime.run._SHARDS_A_PARTITION", 1)  # as a far larger corpus would have
        far = suchas.Project(tmp_path / "far" / "music").build(inputs, scheduler=address, progress=lose_one)
    near = suchas.Project(tmp_path / "near" / "music").build(inputs, workers=1)
    assert hands[0].poll() is not None
    assert min(tasks["Tagging"], tasks["Choosing candidates"], tasks["Learning patterns"]) > 1
    assert len(far.evidence("shawm", "reed instrument")) > 50
    assert exports(far, tmp_path / "far") == exports(near, tmp_path / "near")


def test_a_scheduler_that_is_not_there(project, monkeypatch):
    import socket

    monkeypatch.setattr(workers, "_PATIENCE", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(suchas.SuchasError, match="No Dask scheduler answers"):
            project.build(scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
