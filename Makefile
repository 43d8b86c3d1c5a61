TIME ?= 8h
OUT ?= out
ARGS ?=
PYTHON ?= python3

BIN := .venv/bin
KERASFUZZ := $(BIN)/kerasfuzz
READY := .venv/.ready

.PHONY: help setup fuzz test lint replay issues bench

help:
	@echo "make fuzz-jax | fuzz-torch | fuzz-tensorflow | fuzz-numpy | fuzz-openvino | fuzz"
	@echo "     [TIME=8h] [OUT=out] [ARGS=...]"
	@echo "make setup | test | lint | replay | issues | bench"

setup: $(READY)

$(READY): pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable '.[jax,torch,tensorflow,cluster,dev]'
	touch $@

.venv/.openvino: $(READY)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt keras-openvino
	touch $@

fuzz-openvino: .venv/.openvino

fuzz-openvino fuzz-jax fuzz-torch fuzz-tensorflow fuzz-numpy: fuzz-%: $(READY)
	$(KERASFUZZ) run --backend $* --time $(TIME) --out "$(OUT)" $(ARGS)

# Any other plug-in backend that is installed in .venv.
fuzz-%: $(READY)
	$(KERASFUZZ) run --backend $* --time $(TIME) --out "$(OUT)" $(ARGS)

fuzz: $(READY)
	$(KERASFUZZ) run --time $(TIME) --out "$(OUT)" $(ARGS)

test: $(READY)
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Exit status 1 only says that some of these known bugs are still there.
replay: $(READY)
	$(KERASFUZZ) replay corpus/regressions --out "$(OUT)" $(ARGS) || test $$? = 1

issues: $(READY)
	$(KERASFUZZ) issue --all --out "$(OUT)" $(ARGS)

bench: $(READY)
	$(BIN)/python -m benchmarks.recall $(ARGS)
