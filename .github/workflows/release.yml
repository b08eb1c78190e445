# On a tag such as v1.2.3: binaries, wheels and the npm package go into a GitHub release, and the page to GitHub Pages.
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
  native:
    strategy:
      matrix:
        include:
          # The container has glibc 2.28, so the binary and the wheel run on any Linux since 2018.
          - name: linux-x86_64
            runner: ubuntu-24.04
            container: quay.io/pypa/manylinux_2_28_x86_64
            python: python3.12
          - name: macos-arm64
            runner: macos-latest
            python: python3
          # With a static C runtime, users need no Visual C++ Redistributable.
          - name: windows-x86_64
            runner: windows-latest
            python: python
            suffix: .exe
            rustflags: -C target-feature=+crt-static
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      PROGRAM: target/release/gridcount${{ matrix.suffix }}
      FOLDER: gridcount-${{ github.ref_name }}-${{ matrix.name }}
      PYTHON: ${{ matrix.python }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust in the container
        if: matrix.container
        run: |
          curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - run: rustup update stable
      - name: Build the binary, and check that it has the tag's version and counts a sample
        run: |
          cargo build --locked --release
          test "$("$PROGRAM" --version)" = "gridcount ${GITHUB_REF_NAME#v}"
          "$PROGRAM" samples/photo.jpg --csv --no-image | grep ',sure,40,'
      - name: Build the wheel, and check that it counts a sample
        run: |
          "$PYTHON" -m venv target/venv
          python=$(find target/venv/ -maxdepth 2 -name 'python${{ matrix.suffix }}')
          "$python" -m pip install 'maturin>=1.9,<2'
          "$(dirname "$python")/maturin" build --release --manifest-path python/Cargo.toml --interpreter "$python" --out release
          "$python" -m pip install release/*.whl
          "$python" -m gridcount samples/photo.jpg --csv --no-image | grep ',sure,40,'
      - name: Pack the binary
        run: |
          mkdir "$FOLDER"
          cp -r "$PROGRAM" README.md LICENSE-* THIRD-PARTY-LICENSES.txt docs samples "$FOLDER"
          tar --create --gzip --file "release/$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v7
        with:
          name: release-${{ matrix.name }}
          path: release

  webassembly:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: rustup update stable
      - run: web/build
      - name: Pack the npm package, and check that it has the tag's version
        run: |
          mkdir release
          npm pack ./web/package --pack-destination release
          test -f "release/gridcount-${GITHUB_REF_NAME#v}.tgz"
      - uses: actions/upload-artifact@v7
        with:
          name: release-npm
          path: release
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  release:
    needs: [native, webassembly]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: release
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - id: publish
        uses: actions/deploy-pages@v5
