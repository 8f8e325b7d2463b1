# When a tag such as v0.2.0 is pushed, builds the page and each platform's command, and attaches them to its release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # musl is linked in, so the one file runs on any distribution.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin, is_cross: true }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      # The C runtime is linked in, as a new Windows lacks it. RUSTFLAGS would override .cargo/config.toml.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup target add "$TARGET"
          cargo build --release --locked --target "$TARGET" --bin hornlet
      - name: Check the version against the tag, and answer a query
        if: ${{ !matrix.is_cross }}
        run: |
          test "$("target/$TARGET/release/hornlet" --version)" = "hornlet ${GITHUB_REF_NAME#v}"
          "target/$TARGET/release/hornlet" jugs -e 'best(jugs(0,0), jugs(2,0), Path)'
      - name: Pack
        run: |
          name="hornlet-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" dist
          cp -R README.md LICENSE docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/hornlet.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/hornlet" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*
          if-no-files-found: error

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Install Binaryen, of which Ubuntu has an old version
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download version_121 --repo WebAssembly/binaryen --pattern '*-x86_64-linux.tar.gz' --output - |
            tar -xz -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP/binaryen-version_121/bin" >> "$GITHUB_PATH"
      - name: Build
        run: |
          rustup target add wasm32-unknown-unknown
          web/build
      - name: Try the engine
        working-directory: web
        run: node --import tsx --test tests/engine-session.test.ts
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: web/dist/hornlet.html
          if-no-files-found: error

  publish:
    needs: [build, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum hornlet* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes hornlet* SHA256SUMS
