PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint models

demo: .venv/installed
	$(BIN)/suchas build examples/instruments -p demo
	$(BIN)/suchas show -p demo

test: .venv/installed
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# DATA holds the corpora and gold sets. WORK keeps what was read from them, which shortens the next run.
WORK ?= .training
models: .venv/installed
	$(if $(DATA),,$(error Name the folder of the corpora: make models DATA=../shared/data))
	$(BIN)/python -m training.models $(DATA) $(WORK)

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[all,dev]"
	touch $@
