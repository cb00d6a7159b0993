# Runs the tests, and builds and tries the packages, on each system. It has not yet been run: see
# docs/development/packaging.md.
name: Tests and packages

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheels:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/dev.py wheels

  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"] # The oldest Qt and the newest come with them.
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false # Tests compare files byte for byte.
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/dev.py test

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux package runs only on systems as new as the one that built it.
          - { system: ubuntu-24.04, container: "debian:12" }
          - { system: ubuntu-24.04-arm, container: "debian:12" }
          - { system: windows-latest }
          - { system: macos-15 }
          - { system: macos-15-intel }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    steps:
      - if: matrix.container
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git libpython3.11 python-is-python3 python3-venv
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # pip installs from this clone.
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Windows'
        run: choco upgrade innosetup --yes --no-progress
      - run: python packaging/dev.py smoke
      - uses: actions/upload-artifact@v6
        with:
          name: pantheon-desktop-${{ runner.os }}-${{ runner.arch }}
          path: dist
          if-no-files-found: error
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: screenshots-${{ runner.os }}-${{ runner.arch }}
          path: build/smoke
