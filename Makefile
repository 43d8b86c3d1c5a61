TIME ?= 8h
OUT ?= out
ARGS ?=

BIN := .venv/bin
KERASFUZZ := $(BIN)/kerasfuzz
READY := .venv/.ready
FOLDERS := corpus fuzz minimizer triage
LINKS := build/lint

# The backends to install. The choice is kept in $(READY) for later commands.
INSTALLED := $(shell cat $(READY) 2>/dev/null)
BACKENDS ?= $(or $(INSTALLED),jax torch tensorflow)
# This environment is our own, so no other TensorFlow is there to be overwritten.
EXTRAS = $(patsubst tensorflow,tensorflow-cpu,$(BACKENDS))

# Python 3.11 has no sys.monitoring, so it will do only where atheris installs.
WILL_DO := import ensurepip, platform, sys; \
	oldest = 11 if (sys.platform, platform.machine()) == ("linux", "x86_64") else 12; \
	sys.exit(not (3, oldest) <= sys.version_info[:2] <= (3, 14))
PYTHON ?= python3 python3.13 python3.12 python3.14 python3.11
CHOSEN = $(shell for p in $(PYTHON); do $$p -c '$(WILL_DO)' 2>/dev/null && echo $$p && break; done)
NO_PYTHON := install Python 3.12, 3.13 or 3.14 with its venv module, or name one: make PYTHON=PATH
NO_KERAS := name a clone of keras-team/keras: make bench KERAS=PATH

.PHONY: help setup fuzz test test-quick lint replay issues bench docs

help:
	@echo "make fuzz-jax | fuzz-torch | fuzz-tensorflow | fuzz-numpy | fuzz-openvino | fuzz"
	@echo "     [TIME=8h] [OUT=out] [ARGS=...]"
	@echo "make setup [BACKENDS='jax torch'] [PYTHON=python3.13]"
	@echo "make test | test-quick | lint | docs | replay | issues"
	@echo "make bench KERAS=/path/to/a/clone/of/keras [ARGS=...]"

setup: $(READY)

ifneq ($(BACKENDS),$(or $(INSTALLED),$(BACKENDS)))
.PHONY: $(READY)
endif
$(READY): pyproject.toml setup.py constraints.txt
	$(if $(wildcard $(BIN)/python),,$(or $(CHOSEN),$(error $(NO_PYTHON))) -m venv .venv)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt \
		--editable ".[$$(echo $(EXTRAS) cluster dev | tr ' ' ,)]"
	echo $(BACKENDS) > $@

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

test-quick: $(READY)
	$(BIN)/pytest --quick --numprocesses 2 $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@# These two read folders, not the install, so they get the layout of the wheel as links.
	@rm -rf $(LINKS) && mkdir -p $(LINKS)/kerasfuzz && ln -s "$(CURDIR)"/benchmarks $(LINKS)
	@ln -s "$(CURDIR)"/kerasfuzz/*.py $(FOLDERS:%="$(CURDIR)"/%) $(LINKS)/kerasfuzz
	cd $(LINKS) && "$(CURDIR)"/$(BIN)/mypy --config-file ../../pyproject.toml --cache-dir ../../.mypy_cache
	cd $(LINKS) && "$(CURDIR)"/$(BIN)/lint-imports ../../pyproject.toml --no-cache

docs: $(READY)
	$(BIN)/python docs/generate.py

# Exit status 1 only says that some of these known bugs are still there.
replay: $(READY)
	$(KERASFUZZ) replay corpus/regressions --out "$(OUT)" $(ARGS) || test $$? = 1

issues: $(READY)
	$(KERASFUZZ) issue --all --out "$(OUT)" $(ARGS)

bench: $(READY)
	$(BIN)/python -m benchmarks.past_bugs --repo $(or $(KERAS),$(error $(NO_KERAS))) $(ARGS)
