PYTHON ?= python3
EXTRAS ?= dev
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/installed
	$(BIN)/segue serve --sample

test: .venv/installed-$(EXTRAS)
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(PYTEST_ARGS)

lint: .venv/installed-dev,neural
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev .venv/peers/installed
	@test -d "$(DATA)" || { echo "Name the data folder: make bench DATA=path"; exit 2; }
	$(BIN)/python -m benchmarks.speed "$(DATA)" $(BENCH_ARGS)

.venv/peers/installed: benchmarks/speed/peers.txt | $(BIN)/uv
	$(PYTHON) -m venv --without-pip .venv/peers
	$(BIN)/uv pip install --quiet --python .venv/peers/bin/python --requirements $<
	@touch $@

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/installed: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode --editable ".[$*]"
	@touch $@
