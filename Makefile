# On Windows, run make from Git Bash.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
EXE := .exe
else
PYTHON ?= python3
BIN := .venv/bin
endif

.PHONY: demo test lowest lint benchmark docs pages model

demo: .venv/has-base
	$(BIN)/textsim compare examples/rewritten.txt examples/source.txt

# Threads that spin while they wait would slow the other process.
test lowest: export OMP_WAIT_POLICY = PASSIVE
test lowest: export OPENBLAS_NUM_THREADS = 1

test: .venv/has-test
	$(BIN)/pytest -q -n 2 --dist loadfile

lint: .venv/has-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: export PYTHONPATH = .
benchmark: .venv/has-benchmark
	$(BIN)/python benchmarks/run.py $(ONLY)

# The tests with each dependency at its lower bound.
lowest:
	$(PYTHON) -m venv --clear .venv/lowest
	sed -n '/^dependencies/,/^test/p' pyproject.toml | grep -oE '"[^"]+>=[0-9.]+[";]' \
		| sed -E 's/[";]|\[.*\]//g; s/>=/==/' > .venv/lowest/bounds.txt
	.venv/lowest/bin/pip install -q -c .venv/lowest/bounds.txt -e '.[test]'
	.venv/lowest/bin/pytest -q -n 2 --dist loadfile

# The manual, as a site in build/site. A broken link stops the build.
docs: .venv/has-docs
	$(BIN)/mkdocs build --strict

# The pages that come from the code, and the plot that comes from the benchmarks.
pages: .venv/has-base
	$(BIN)/python docs/catalogue.py
	$(BIN)/python benchmarks/plot.py

model: .venv/has-model
	$(BIN)/python -m experiments.built_in.numerals
	$(BIN)/python -m experiments.built_in.vectors
	$(BIN)/python -m experiments.built_in.reader
	$(BIN)/python -m experiments.built_in.languages
	$(BIN)/python -m experiments.built_in.reader.foreign
	$(BIN)/python -m experiments.built_in.model
	$(BIN)/python -m experiments.matching.weights
	$(BIN)/python -m experiments.answers

$(BIN)/pip$(EXE):
	$(PYTHON) -m venv .venv

.venv/has-base: pyproject.toml | $(BIN)/pip$(EXE)
	$(BIN)/pip install -q -e .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip$(EXE)
	$(BIN)/pip install -q -e '.[$*]'
	touch $@
