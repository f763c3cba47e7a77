# `make app`, `make demo` and `make test` do all their own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: app demo test lint browser bundle

demo: .venv/base
	$(BIN)/plagscan compare examples/source.txt examples/suspicious.txt --out demo-report --open

app: .venv/base
	$(BIN)/plagscan app

bundle:
	$(PYTHON) bundle/build.py

test: .venv/dev browser
	$(BIN)/python -m pytest -q -rs

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The pages are tested in the machine's Chromium or Chrome, or else in one fetched for the purpose.
# Firefox and WebKit are tested too where their drivers are installed: see .ci/run.
browser: .venv/dev
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| $(BIN)/playwright install chromium \
		|| (apt-get update && apt-get install -y --no-install-recommends chromium)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: setup.cfg | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

# One for each extra of setup.cfg.
.venv/%: setup.cfg | $(BIN)/python
	$(BIN)/pip install -q -e ".[$*]"
	@touch $@
