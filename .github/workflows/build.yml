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
          # The app needs a C library at least as new as its builder's, so Linux builds in an old one.
          - os: ubuntu-latest
            container: ubuntu:22.04
            python: "3.11"
            program: build/perceptron-lab/perceptron-lab
          - os: windows-latest
            python: "3.12"
            program: build/perceptron-lab/perceptron-lab.exe
          - os: macos-latest
            python: "3.13"
            program: build/Perceptron Lab.app/Contents/MacOS/perceptron-lab
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      # The runner's own Pythons need a newer C library than the container has. With an empty folder
      # in place of theirs, setup-python fetches one that was built for the container's system.
      - name: Prepare the container
        if: runner.os == 'Linux'
        run: |
          export DEBIAN_FRONTEND=noninteractive
          apt-get update
          apt-get install --yes --no-install-recommends \
            binutils ca-certificates git libexpat1 libreadline8 libsqlite3-0
          mkdir -p /opt/hostedtoolcache
          {
            echo AGENT_TOOLSDIRECTORY=/opt/hostedtoolcache
            echo DEBIAN_FRONTEND=noninteractive
            echo LANG=C.UTF-8
          } >> "$GITHUB_ENV"
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}

      - name: Install Qt's system libraries
        if: runner.os == 'Linux'
        run: python -m installer.startup.qt_libraries | xargs apt-get install --yes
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
      - name: Try the built app
        env:
          PROGRAM: ${{ matrix.program }}
        run: python installer/check_program.py build/trial "$PROGRAM"

      - uses: actions/upload-artifact@v4
        with:
          name: perceptron-lab-${{ runner.os }}
          path: dist/
          if-no-files-found: error
