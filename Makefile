PYTHON ?= python3
PORT ?= 8000
export PORT
PYTEST = .venv/bin/python -m pytest --numprocesses=auto --dist=loadfile --no-loadscope-reorder

.PHONY: run install test test-all lint benchmark

run: .venv/installed
	@exec .venv/bin/python manage.py serve

install: .venv/installed

test: .venv/installed-dev
	$(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/installed-dev
	$(PYTEST) $(ARGS)

lint: .venv/installed-dev
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports

benchmark: .venv/installed-benchmark
	.venv/bin/python -m benchmarks $(ARGS)

.venv/installed: requirements.txt
	@$(PYTHON) ratings_site/operations/supported.py
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet 'pip>=25.1' --requirement requirements.txt
	@touch $@

.venv/installed-%: .venv/installed pyproject.toml
	.venv/bin/python -m pip install --quiet --requirement requirements.txt --group $*
	@touch $@
