# Builds all that a release consists of, tries each file, and keeps them as the run's artifacts.
# It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    strategy:
      matrix:
        part: ["", arm]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: .ci/run ${{ matrix.part }}
        env:
          CHROMIUM: /usr/bin/google-chrome

  man-pages:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo run --locked -- man target/man
      - uses: actions/upload-artifact@v4
        with:
          name: man-pages
          path: target/man

  command:
    needs: man-pages
    strategy:
      fail-fast: false
      matrix:
        # A Linux program needs a C library at least as new as the one it was built with.
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: man-pages
          path: target/man
      - run: rustup update stable
      - run: cargo install cargo-dist --version 0.34.0 --locked --debug
      - run: dist build --artifacts local --target "$TARGET"
      - run: '"target/distrib/ninefold-cli-$TARGET/ninefold" solve examples/puzzles.txt'
      - uses: actions/upload-artifact@v4
        with:
          name: command-${{ matrix.target }}
          path: |
            target/distrib/*.tar.xz*
            target/distrib/*.zip*
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # One wheel serves every Python from 3.10 on.
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out target/wheels
          rust-toolchain: stable
          manylinux: auto
      - run: python -m pip install target/wheels/*.whl
      - run: python -c 'import ninefold; assert ninefold.solve("1.3..4.22.4..3.1").status == "unique"'
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: target/wheels/*.whl
          if-no-files-found: error

  npm-package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo xtask web
      - run: npm pack ./target/web/ninefold --pack-destination target
      - working-directory: ${{ runner.temp }}
        run: |
          npm install "$GITHUB_WORKSPACE"/target/ninefold-*.tgz
          node --input-type=module --eval '
            import assert from "node:assert";
            import { load } from "ninefold";
            assert.equal((await load()).solve("1.3..4.22.4..3.1").status, "unique");'
      - uses: actions/upload-artifact@v4
        with:
          name: npm-package
          path: target/ninefold-*.tgz
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: target/web

  crates:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo package --locked
      - uses: actions/upload-artifact@v4
        with:
          name: crates
          path: target/package/*.crate
          if-no-files-found: error
