name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  compiled:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python -m pip install --group release
      - run: python -m cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v5
        with:
          name: wheels-${{ matrix.os }}
          path: dist

  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python -m pip install --group release --group test
      - name: Build the sdist, and from it the py3-none-any wheel
        run: python -m build
        env:
          TOKLEX_UNCOMPILED: "1"
      - run: python -m pip install dist/*.whl
      - run: python -m pytest
        env:
          TOKLEX_BUILD: uncompiled
      - uses: actions/upload-artifact@v5
        with:
          name: portable
          path: dist
