PYTHON ?= python3
PORT ?= 8000
export PORT

.PHONY: run install test lint benchmark

run: .venv/installed
	@exec .venv/bin/python manage.py serve

install: .venv/installed

test: .venv/installed-dev
	.venv/bin/python -m pytest $(ARGS)

lint: .venv/installed-dev
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports

benchmark: .venv/installed-benchmark
	.venv/bin/python -m benchmarks $(ARGS)

.venv/installed: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cima needs Python 3.11 or newer.")'
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet 'pip>=25.1' --requirement requirements.txt
	@touch $@

.venv/installed-%: .venv/installed pyproject.toml
	.venv/bin/python -m pip install --quiet --requirement requirements.txt --group $*
	@touch $@
