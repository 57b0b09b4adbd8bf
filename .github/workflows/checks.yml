# This file has been checked with actionlint, but it has never been run on GitHub.
name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # The checks are written for Debian 12's packages, and the oldest dependencies need Python 3.11.
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # .ci/installed clones the checkout.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Let git read the checkout, which belongs to another user
        run: git config --global --add safe.directory '*'
      - run: bash .ci/run

  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      LENSRAIN_TEST_DRIVER: dummy
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Run the tests that need neither OpenGL nor a window
        shell: bash
        run: >
          python run.py test -q
          tests/bake/test_{artwork,atlas,command,masks,optics}.py
          tests/glass/test_{bad_input,forces,from_mesh,panes}.py
          tests/lens/test_surface.py
          tests/project/test_{imports,package}.py
          tests/tools/test_{clip,files}.py
          tests/water/test_{bad_input,behaviour,cameras,controls,lifetimes,motion,profiles,time}.py
          tests/world/test_{falling,landing}.py
