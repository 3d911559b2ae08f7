PYTHON ?= python3
BIN := .venv/bin

ifneq ($(wildcard ../shared/datasets),)
export SENTSIM_DATASETS ?= $(abspath ../shared/datasets)
endif

# uv installs in seconds. pip takes over where only it is set up to reach a package index.
install = $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode $(1) || $(BIN)/python -m pip install $(1)

.PHONY: run test lint browser

run: .venv/runs
	$(BIN)/sentsim $(ARGS)

test: .venv/tests browser
	$(BIN)/sentsim setup
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browser: .venv/tests
	@$(BIN)/python tests/chromium.py

.venv/runs: requirements.txt pyproject.toml
	@echo "Installing SentSim into .venv (about a minute)"
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(call install,-r requirements.txt -e .)
	touch $@

.venv/tests: .venv/runs requirements-dev.txt
	$(call install,-r requirements-dev.txt)
	touch $@
