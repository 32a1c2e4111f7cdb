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
      # The online tests make network namespaces.
      options: --init --shm-size=2g --cap-add=SYS_ADMIN --cap-add=NET_ADMIN
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # The upgrade test starts from the releases.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/cache@v5
        with:
          path: ~/.cache/tickquad
          key: tools-${{ hashFiles('scripts/tools.sh') }}
      # The oldest cargo-generate that the template takes, and the newest. By itself the script uses one.
      - run: |
          source scripts/tools.sh
          need_cargo_generate 0.23.7
          oldest=$generator
          need_cargo_generate 0.26.0
          echo "CARGO_GENERATE=$oldest:$generator" >>"$GITHUB_ENV"
        shell: bash
      - run: scripts/test

  # What Linux cannot show: a game generated, tested, packed and run on the other two systems.
  game:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
        # Outside the checkout, whose workspace would claim the game.
        working-directory: ..
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - if: matrix.system == 'macos'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - name: Float functions give the same bits as on Linux
        working-directory: ${{ github.workspace }}
        run: |
          node --test tests/browser/maths.test.js
          cargo test --locked --test library maths
      - run: cargo install cargo-generate --version 0.26.0 --locked --debug
      - run: cargo generate --silent --path "$GITHUB_WORKSPACE" --name my-game
      - name: Test and pack
        env:
          SYSTEM: ${{ matrix.system }}
        run: |
          cd my-game
          cargo test --workspace
          cargo run -- --headless --monkey --ticks 5000 --record ../monkey.replay >../recorded.txt
          cargo dist web
          cargo dist native
          unzip "dist/my-game-$SYSTEM.zip" -d ../package
      - if: matrix.system == 'windows'
        run: package/my-game.exe --headless --replay monkey.replay | diff recorded.txt -
      - if: matrix.system == 'macos'
        run: |
          codesign --verify --strict package/my-game.app
          lipo package/my-game.app/Contents/MacOS/my-game -verify_arch arm64 x86_64
          # It must not take maths from the system, nor need a function that only newer systems have.
          nm -u package/my-game.app/Contents/MacOS/my-game >imports.txt
          if grep -E 'ProcessTap|_(sinf?|cosf?|powf?|atan2f?|_sincosf?_stret)$' imports.txt; then exit 1; fi
          package/my-game.app/Contents/MacOS/my-game --headless --replay monkey.replay | diff recorded.txt -
