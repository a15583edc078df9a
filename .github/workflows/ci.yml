name: CI
on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      # Without git, the checkout would be a plain folder, and `meson dist` needs a repository.
      - run: apt-get update && apt-get install -y git curl bzip2
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 20 }
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with: { name: dist, path: dist }
  systems:
    needs: debian
    strategy:
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - uses: actions/download-artifact@v4
        with: { name: dist, path: dist }
      - run: python -m unittest test_system
        working-directory: tests/packages
