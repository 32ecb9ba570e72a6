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
    container:
      image: python:3.11-bookworm # Debian has Chromium as a plain package
      options: --init # reaps the engines that tests orphan
    strategy:
      fail-fast: false
      matrix:
        script: [run, check-installs, check-lowest]
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/${{ matrix.script }}
