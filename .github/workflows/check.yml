name: Check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: Python ${{ matrix.python }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest that the bot runs on, which is the one that the linters check for.
          - { python: "3.11", part: all }
          # The Dockerfile's.
          - { python: "3.13", part: tests }
          # The newest.
          - { python: "3", part: tests }
    runs-on: ubuntu-latest
    # .ci/run installs Debian's packages. Ubuntu's Chromium is only a snap.
    container:
      image: python:${{ matrix.python }}-bookworm
      # Tests kill processes, and something has to reap their children.
      options: --init
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          # tests/upgrade/ takes the released commits from the history.
          fetch-depth: 0
          persist-credentials: false
      - name: Own the checkout, or git refuses to read it
        run: chown -R "$(id -u)" .
      - run: bash .ci/run ${{ matrix.part }}
