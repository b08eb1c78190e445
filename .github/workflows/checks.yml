# Runs every check on each push and pull request.
name: Checks

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    # .ci/run installs Debian's browsers. This image has the oldest Rust that the project supports.
    container: rust:1.95-bookworm
    timeout-minutes: 90
    env:
      # Firefox refuses to start if its home folder belongs to another user, as a container's does by default.
      HOME: /root
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: apt-get update && apt-get install --yes python3-venv
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  workflows:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: docker://rhysd/actionlint:1.7.12
