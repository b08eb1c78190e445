# On a tag such as v1.2.3: binaries for three systems go into a GitHub release, and the page to GitHub Pages.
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
  binary:
    strategy:
      matrix:
        include:
          # The oldest glibc on offer, so that the binary runs on the most systems.
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: macos-latest, name: macos-arm64 }
          - { runner: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    env:
      PROGRAM: target/release/gridcount${{ matrix.suffix }}
      FOLDER: gridcount-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable
      - run: cargo build --locked --release
      - name: Check that it has the tag's version, and counts a sample
        run: |
          test "$("$PROGRAM" --version)" = "gridcount ${GITHUB_REF_NAME#v}"
          "$PROGRAM" samples/photo.jpg --json --no-image | jq --exit-status '.counts.squares == 40'
      - name: Pack it
        run: |
          mkdir "$FOLDER"
          cp -r "$PROGRAM" README.md LICENSE-* docs samples "$FOLDER"
          tar --create --gzip --file "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.name }}
          path: ${{ env.FOLDER }}.tar.gz

  release:
    needs: binary
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: binary-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  page:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable
      - run: web/build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: web/dist
      - id: publish
        uses: actions/deploy-pages@v4
