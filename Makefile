# Needs only Python 3.11 to 3.13, and make. uv goes beside .venv, and installs the locked packages.
PYTHON ?= python3
UV_VERSION := 0.13.15
BIN := .venv/bin

.PHONY: install demo office test lint format bench lineage seeds celery-check

install: .venv/.installed

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet --disable-pip-version-check uv==$(UV_VERSION)

.venv/.installed: pyproject.toml uv.lock | .tools/bin/uv
	.tools/bin/uv sync --quiet --frozen --all-extras --all-groups --compile-bytecode \
		--python .tools/bin/python
	touch $@

demo: install
	$(BIN)/ratingcore demo

# The web office on the demo's home. It prints its logins.
office: install
	$(BIN)/ratingcore office --home ratingcore-demo

# The tests run side by side, so threads within each would only get in the way. They open thousands
# of databases, so glibc is told to keep freed memory for the next.
test: install
	POLARS_MAX_THREADS=1 OMP_NUM_THREADS=1 RATINGCORE_THREADS=1 \
		MALLOC_TRIM_THRESHOLD_=134217728 MALLOC_MMAP_THRESHOLD_=33554432 \
		$(BIN)/pytest --numprocesses auto --dist worksteal $(TESTS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/sqlfluff lint --processes 0 dbt_project expectations plugins

format: install
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	$(BIN)/sqlfluff fix --processes 0 dbt_project expectations plugins

bench: install
	$(BIN)/python -m benchmarks $(BENCH)

# dbt's documentation with the lineage graph, as one page that works offline.
lineage: install
	$(BIN)/python -m ratingcore.warehouse.lineage lineage

# What `dbt build` works on outside a home. Write them again after a stored table has changed.
seeds: install
	$(BIN)/python -m tests.seeds

# Runs publish_list on Celery with the settings of docker-compose.yml, and starts and stops all that
# it needs. Postgres, Redis and docker-compose must be installed.
celery-check: install
	RATINGCORE_FULL_TESTS=1 $(BIN)/pytest tests/operations/celery_check.py

# The secrets of docker-compose.yml
.env:
	umask 077; for name in POSTGRES_PASSWORD REDIS_PASSWORD FERNET_KEY API_SECRET JWT_SECRET; do \
		$(PYTHON) -c "import secrets; print('$$name=' + secrets.token_urlsafe(32) + '=')"; \
	done > $@
