PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n 2

.PHONY: run test test-all quick lint format pins

run: .venv/app
	$(BIN)/pushviz

test: .venv/dev
	$(PYTEST)

test-all: test node_modules
	$(PYTEST) -m exhaustive

quick: .venv/dev
	$(PYTEST) -m "not (slow or exhaustive)"

lint: .venv/dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check
	npm test --silent

format: .venv/dev node_modules
	$(BIN)/ruff format .
	npm run --silent format

pins: .venv/dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make pins" pyproject.toml -o requirements.txt

.venv/app: pyproject.toml requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	touch $@

.venv/dev: .venv/app
	$(BIN)/python -m pip install --quiet -c requirements.txt -e ".[dev]"
	touch $@

node_modules: package.json
	npm install --silent
	touch $@
