# Checked with actionlint. It has not run on GitHub.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
      - run: python -m pip install -e ".[release]"
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import worldgen; print(worldgen.__version__)')"
      - run: python tools/release.py wheel windows --system all
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/

  # Each file must reproduce the game's worlds on its own system before anything is published.
  try:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, wheel: manylinux_2_17_x86_64 }
          - { os: ubuntu-24.04-arm, wheel: manylinux_2_17_aarch64 }
          - { os: windows-latest, wheel: win_amd64 }
          - { os: macos-latest, wheel: macosx_11_0_arm64 }
          - { os: macos-15-intel, wheel: macosx_11_0_x86_64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - run: python -m pip install ./*-${{ matrix.wheel }}.whl
      - run: worldgen selftest && worldgen map --seed Yggdrasil && worldgen stability example
      - name: The app
        if: runner.os == 'Windows'
        run: |
          python -m zipfile --extract worldgen-windows.zip app
          app/worldgen/worldgen.exe selftest
          app/worldgen/worldgen.exe map --seed Yggdrasil

  site:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"
      - run: python -m pip install -e ".[release,test]"
      - run: python tools/release.py site
      - name: It gives the desktop's answers
        run: |
          google-chrome --version # Without a browser, the tests would be skipped.
          WORLDGEN_DIST=dist pytest tests/web/browser/test_site_answers.py
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site

  pages:
    if: github.ref_type == 'tag'
    needs: [try, site]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  publish:
    if: github.ref_type == 'tag'
    needs: [try, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
      - run: gh release create "$GITHUB_REF_NAME" ./*.whl worldgen-windows.zip --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
