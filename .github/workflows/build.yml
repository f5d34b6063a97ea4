name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The app needs a C library at least as new as its builder's, so Linux builds on an old one.
          - os: ubuntu-22.04
            python: "3.11"
            program: build/perceptron-lab/perceptron-lab
          - os: windows-latest
            python: "3.12"
            program: build/perceptron-lab/perceptron-lab.exe
          - os: macos-latest
            python: "3.13"
            program: build/Perceptron Lab.app/Contents/MacOS/perceptron-lab
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          python -m installer.startup.qt_libraries | xargs sudo apt-get install --yes
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Lint
        if: runner.os == 'Linux'
        run: python installer/run_tests.py --lint
      - name: Test
        run: python installer/run_tests.py
      - name: Build
        run: |
          python installer/build_app.py
          python -m pip wheel --no-deps --wheel-dir dist .
      - name: Simulate and export with the built app
        env:
          PROGRAM: ${{ matrix.program }}
        run: |
          "$PROGRAM" run simulate --dimension 20 --trials 4 --alpha 1,2 -o build/simulation.pdf
          test -s build/simulation.pdf

      - uses: actions/upload-artifact@v4
        with:
          name: perceptron-lab-${{ runner.os }}
          path: dist/
          if-no-files-found: error
