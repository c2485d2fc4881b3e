PYTHON ?= python3
VENV ?= .venv
FILE ?= src/toklex/__main__.py

RUN := $(VENV)/bin/python
PIP := $(RUN) -m pip install --quiet
SOURCES := $(shell find src -name '*.py' -o -name '*.pxd' -o -name '*.h')

.PHONY: build tokens test lint benchmark clean

build: $(VENV)/built

tokens: $(VENV)/built
	@$(RUN) -m toklex "$(FILE)"

test: $(VENV)/built $(VENV)/has-test $(VENV)/has-data $(VENV)/has-peers
	$(RUN) -m tools.builds.suite

lint: $(VENV)/has-lint
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy

benchmark: $(VENV)/built $(VENV)/has-bench $(VENV)/has-data $(VENV)/has-peers
	$(RUN) -m tools.benchmarks.run

clean:
	rm -rf $(VENV) build src/*.egg-info
	find src -name '*.so' -delete

# Debian leaves ensurepip out of its Python. The system's pip can still fill an environment.
$(VENV)/ready:
	$(PYTHON) -m venv --without-pip $(VENV)
	$(RUN) -m ensurepip >/dev/null 2>&1 || $(PYTHON) -m pip --python $(RUN) install --quiet pip
	$(PIP) --upgrade "pip>=25.1"
	@touch $@

$(VENV)/has-%: pyproject.toml $(VENV)/ready
	$(PIP) --group $*
	@touch $@

.PRECIOUS: $(VENV)/has-%

# A stale extension module would hide an edited source file, so any edit rebuilds.
$(VENV)/built: $(SOURCES) setup.py $(VENV)/has-build
	$(PIP) --no-build-isolation --editable .
	@touch $@
