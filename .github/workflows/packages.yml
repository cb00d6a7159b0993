# Builds and tries the packages on each system. It has not yet been run: see docs/development/packaging.md.
name: Packages

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # A Linux package runs only on systems as new as the one that built it.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # pip installs from this clone.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco upgrade innosetup --yes --no-progress
      - run: python packaging/dev.py smoke
      - uses: actions/upload-artifact@v5
        with:
          name: pantheon-desktop-${{ runner.os }}
          path: dist
          if-no-files-found: error
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v5
        with:
          name: screenshots-${{ runner.os }}
          path: build/smoke
