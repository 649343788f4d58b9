PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: install summary test lint

install: $(VENV)/.installed

$(VENV)/.installed: requirements.txt setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --requirement requirements.txt --editable ".[dev]"
	touch $@

summary: install
	$(BIN)/unitsum summarize assets/article.txt

test: install
	$(BIN)/python -m pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
