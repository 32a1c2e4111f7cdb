name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests use Debian's own browsers and Tiled.
    container:
      image: rust:1.96-bookworm
      options: --init --shm-size=2g
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/cache@v5
        with:
          path: ~/.cache/tickquad
          key: tools-${{ hashFiles('scripts/tools.sh') }}
      - run: scripts/test
