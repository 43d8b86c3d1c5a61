name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      # The CUDA build would fill the runner's disk. `make` keeps the torch that it finds in .venv.
      - run: pip install uv && python -m venv .venv
      - run: uv pip install --python .venv --torch-backend cpu --constraint constraints.txt torch
      - run: bash .ci/run
  newer-pythons:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      matrix:
        python: ["3.12", "3.13", "3.14"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: make test BACKENDS=jax ARGS=tests/executor
