# Pushing a tag, as in `git tag v1 && git push origin v1`, builds the four packages and attaches
# them to a GitHub release. It does not wait for the checks.
#
# For GitHub Pages: under Settings > Pages set the source to "GitHub Actions", under
# Settings > Environments > github-pages allow the tags `*` to deploy, and under
# Settings > Secrets and variables > Actions add the variable PAGES with the value true.
#
# For itch.io: under Settings > Secrets and variables > Actions add the variable ITCH_GAME
# (user/game) and the secret BUTLER_API_KEY.
name: Release

on:
  push:
    tags: ["**"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo dist web
      - uses: actions/upload-artifact@v7
        with:
          name: package-web
          path: dist/*.zip
          if-no-files-found: error

  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows, runner: windows-latest }
          - { system: macos, runner: macos-latest }
          # A Linux game runs only where glibc is no older than where it was built.
          - { system: linux, runner: ubuntu-latest, container: "rust:1-bookworm" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - if: matrix.system == 'linux'
        run: apt-get update && apt-get install -y libasound2-dev libudev-dev
      - if: matrix.system != 'linux'
        run: rustup update stable --no-self-update
      - if: matrix.system == 'macos'
        run: rustup target add aarch64-apple-darwin x86_64-apple-darwin
      - run: cargo dist native
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.system }}
          path: dist/*.zip
          if-no-files-found: error

  # This job and the last publish whichever packages were built: one system cannot hold up the rest.
  github:
    needs: [web, native]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view -- "$GITHUB_REF_NAME" || gh release create --notes "" -- "$GITHUB_REF_NAME"
          gh release upload --clobber -- "$GITHUB_REF_NAME" ./*.zip

  pages:
    needs: web
    if: ${{ vars.PAGES == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: package-web
      - run: unzip ./*-web.zip -d site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5

  itch:
    needs: [web, native]
    if: ${{ !cancelled() && vars.ITCH_GAME != '' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          merge-multiple: true
          path: dist
      - run: |
          curl --fail --location --output butler.zip https://broth.itch.zone/butler/linux-amd64/LATEST/archive/default
          unzip butler.zip -d butler
          chmod +x butler/butler
      - env:
          BUTLER_API_KEY: ${{ secrets.BUTLER_API_KEY }}
          ITCH_GAME: ${{ vars.ITCH_GAME }}
        # NAME-windows.zip goes to the channel "windows", and so on.
        run: |
          for zip in dist/*.zip; do
            channel=$(basename "${zip##*-}" .zip)
            butler/butler push "$zip" "$ITCH_GAME:$channel" --userversion="$GITHUB_REF_NAME"
          done
