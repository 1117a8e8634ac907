# Runs the tests on Linux, Windows and macOS. See "Checks" in docs/architecture.md.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"] # the oldest and the newest that pyproject.toml allows
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: pip install -r requirements.txt -e ".[dev]"
      - name: Run the quick tests
        run: pytest -n 2 -m "not (slow or exhaustive)"
      - name: Run the slow tests of the server and its workers
        if: runner.os != 'Linux'
        run: pytest -n 2 -m "slow and not exhaustive" tests/ui tests/pipeline
      - name: Run all the slow tests, with the runner's Chrome
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends poppler-utils fonts-liberation fonts-dejavu-core
          pytest -n 2 -m "slow and not exhaustive"
