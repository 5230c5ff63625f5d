# Pushing a tag such as v0.2.0 tests that commit, packages it and drafts a release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # Lets the build turn address randomisation off, which makes its profile repeatable.
      options: --security-opt seccomp=unconfined
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl gh git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - name: Check that the tag is the project's version
        run: |
          git config --global --add safe.directory "$PWD"
          grep -q "^project(hlslc VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: .ci/run
      - run: ./dev package
      - name: Fetch the sources of the C library, as its licence asks
        working-directory: build/packages
        run: apt-get download "glibc-source=$(dpkg-query -W -f '${Version}' libc6-dev)"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '/^## / { ++releases } releases == 1' CHANGELOG.md >build/notes.md
          gh release create "$GITHUB_REF_NAME" --draft --notes-file build/notes.md build/packages/*
