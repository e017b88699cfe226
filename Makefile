PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

# The tests start many processes, and without cached bytecode each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint bench

demo: .venv/.demo
	$(BIN)/reviewpick demo

test: .venv/.test
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports --no-cache

bench: .venv/.bench
	$(BIN)/python -m bench $(ARGS)

# Each marker file stands for the packages that a target needs.
.venv/.demo: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --upgrade pip
	$(INSTALL) --editable .
	touch $@

.venv/.test: .venv/.demo
	$(INSTALL) --editable ".[collect,plots,wordnet,postgres]" --group test
	touch $@

.venv/.lint: .venv/.test
	$(INSTALL) --editable ".[spark]" --group lint
	touch $@

.venv/.bench: .venv/.demo
	$(INSTALL) --editable ".[plots]" --group bench
	touch $@
