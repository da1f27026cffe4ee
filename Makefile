# Everything here needs only Python 3.15 or later. Name another with `make PYTHON=python3.15 ...`.
PYTHON ?= python3
BIN := .venv/bin
NEW_ENOUGH := 'import sys; sys.version_info >= (3, 15) or sys.exit("Club League needs Python 3.15 or later.")'

.PHONY: install demo test test-postgresql lint bench lock

install: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	@$(PYTHON) -c $(NEW_ENOUGH)
	$(BIN)/python -c $(NEW_ENOUGH) 2>/dev/null && test -x $(BIN)/pip || $(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	@# uv is the quicker, but only pip knows of any mirror that pip has been set to use.
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --requirement requirements.lock --editable . \
		|| $(BIN)/pip install --quiet --requirement requirements.lock --editable .
	touch $@

demo: install
	$(BIN)/club-league serve --demo $(ARGS)

test: install
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

test-postgresql:
	LEAGUE_TEST_DATABASE=postgresql $(MAKE) test

# The checks load the settings, which would otherwise open a real site's data.
lint: export LEAGUE_DATA_DIR := .venv/lint-data
lint: export DATABASE_URL :=
lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

bench: .venv/bench-installed
	$(BIN)/python -m benchmarks $(ARGS)

.venv/bench-installed: .venv/installed
	$(BIN)/uv pip install --quiet --python $(BIN)/python --constraint requirements.lock --group bench
	touch $@

lock:
	$(BIN)/uv pip compile --quiet --upgrade pyproject.toml --group dev --universal --python-version 3.15 \
		--no-header --no-annotate --output-file requirements.lock
