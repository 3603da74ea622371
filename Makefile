# Everything runs through a private copy of uv, so that only Python 3.11+ and make are needed.
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .uv/Scripts
else
PYTHON ?= python3
BIN := .uv/bin
endif
RUN := $(BIN)/uv run --python $(BIN)/python

.PHONY: demo test lint environment

demo: environment
	@$(RUN) wordweft demo

test: environment
	$(RUN) pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: environment
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

# The editable install is a tree of links under build/, which uv does not miss when it is deleted.
environment: .uv/ready
	@test -d build || $(BIN)/uv sync --python $(BIN)/python --reinstall-package wordweft

.uv/ready:
	$(PYTHON) -m venv .uv
	$(BIN)/python -m pip install --quiet uv
	@touch $@
