PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint install

demo: .venv/.installed
	$(BIN)/ablata demo

install: .venv/.installed

test: .venv/.installed-dev
	$(BIN)/pytest -n auto

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# uv installs the same packages as pip, many times faster.
$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/.installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --native-tls --python $(BIN)/python --editable .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --native-tls --python $(BIN)/python --editable '.[dev]'
	touch $@
