PYTHON ?= python3
BIN := .venv/bin

ifneq ($(wildcard ../shared/datasets),)
export SENTSIM_DATASETS ?= $(abspath ../shared/datasets)
endif

# uv installs in seconds. pip takes over where only it is set up to reach a package index.
# Compiling ahead spares the first visitor a wait. CI compiles only what it imports.
install = $(BIN)/uv pip install --quiet --python $(BIN)/python $(if $(CI),,--compile-bytecode) $(1) || $(BIN)/python -m pip install $(1)

.PHONY: run test lint browser neural bench lists results models always

run: .venv/runs
	$(BIN)/sentsim $(ARGS)

test: .venv/tests browser
	$(BIN)/sentsim setup
	$(BIN)/python -m pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup $(ARGS)

lint: .venv/tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# pip, unlike uv, takes a CPU build of PyTorch from wherever it is set up to look.
neural: .venv/runs
	$(BIN)/python -m pip install --quiet --no-compile $(filter torch==%,$(shell cat requirements-neural.txt))
	$(call install,-r requirements-neural.txt)

bench: .venv/tests browser neural
	PYTHONPATH=tests/support $(BIN)/python benchmarks/speed.py $(ARGS)

lists: .venv/tests neural
	PYTHONPATH=tests/support $(BIN)/python benchmarks/lists.py "$(SENTSIM_DATASETS)" $(ARGS)

results: .venv/runs
	$(BIN)/python benchmarks/results.py
	$(BIN)/python benchmarks/verdict.py "$(SENTSIM_DATASETS)"
	$(BIN)/python benchmarks/parts.py "$(SENTSIM_DATASETS)"

models: .venv/tests
	$(BIN)/python scripts/make_entailment_graphs.py
	$(BIN)/python scripts/calibrate.py "$(SENTSIM_DATASETS)"
	PYTHONPATH=benchmarks $(BIN)/python scripts/fit_verdict.py "$(SENTSIM_DATASETS)"
	$(BIN)/python scripts/fit_courtesy.py
	$(BIN)/sentsim rebuild-models data/models --jobs 2

browser: .venv/tests
	@$(BIN)/python tests/support/chromium.py

.venv/made: always
	@$(PYTHON) scripts/make_venv.py

.venv/runs: .venv/made requirements.txt pyproject.toml
	@echo "Installing SentSim into .venv (about a minute)"
	$(BIN)/python -m pip install --quiet uv
	$(call install,-r requirements.txt -e .)
	touch $@

.venv/tests: .venv/runs requirements-dev.txt
	$(call install,-r requirements-dev.txt)
	touch $@
