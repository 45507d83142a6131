name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs a glibc as new as the one that made it: here, 2.35.
          - { platform: linux, runner: ubuntu-24.04, container: "ubuntu:22.04", task: exe }
          # Windows runners lack OpenGL 3.3, so the proof could draw nothing there.
          - { platform: windows, runner: ubuntu-24.04, task: exe-windows }
          - { platform: macos-arm64, runner: macos-15, task: exe }
          - { platform: macos-x86_64, runner: macos-15-intel, task: exe }
    steps:
      - if: matrix.container
        name: Add what a runner has and a container lacks
        run: |
          apt-get update -qq
          DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ca-certificates git lsb-release python3 sudo
          # The Pythons in the runner's own cache need its newer glibc.
          echo AGENT_TOOLSDIRECTORY=/opt/container-tools >> "$GITHUB_ENV"
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v6
        with:
          node-version: "22"
      - name: The tag names this version
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'import game; print(game.__version__)')"
      - if: matrix.platform == 'windows'
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Build and prove
        run: sudo env "PATH=$PATH" "LD_LIBRARY_PATH=${LD_LIBRARY_PATH:-}" python3 build/tasks.py ${{ matrix.task }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: dist/
          if-no-files-found: error

  draft:
    needs: build
    # A platform that fails holds back no other. Running its job again adds its archive.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          ls dist/*.sha256
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber dist/*
