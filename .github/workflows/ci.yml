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
      # --init reaps the engines that tests orphan. The sandbox makes namespaces and mounts /proc,
      # which Docker's usual capabilities, seccomp filter and AppArmor profile forbid.
      options: --init --privileged
    strategy:
      fail-fast: false
      matrix:
        script: [run, check-installs, check-lowest]
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Let ordinary users make namespaces, which Ubuntu restricts
        run: |
          setting=/proc/sys/kernel/apparmor_restrict_unprivileged_userns
          if [ -e "$setting" ]; then echo 0 >"$setting"; fi
      - run: .ci/${{ matrix.script }}
