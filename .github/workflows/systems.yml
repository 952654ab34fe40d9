name: The README's commands, on each system

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  unix:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: python3 -m venv .venv && .venv/bin/pip install -e . && .venv/bin/w2v-course --copy-only
      - run: python3 -m venv .venv && .venv/bin/pip install -q -r requirements.txt && .venv/bin/pytest
        env:
          CI: "" # so that a test whose browser or extra is missing skips, as it does for a user

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: py -m venv .venv && .venv\Scripts\pip install -e . && .venv\Scripts\w2v-course --copy-only
      - run: py -m venv .venv && .venv\Scripts\pip install -q -r requirements.txt && .venv\Scripts\pytest
        env:
          CI: ""

  oldest:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13" # the oldest that pyproject.toml allows
      - run: .ci/oldest
