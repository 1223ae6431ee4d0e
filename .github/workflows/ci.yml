name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo test --locked

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo fmt --all --check
      - run: cargo clippy --locked --workspace --all-targets -- -D warnings
      - run: cargo xtask package

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: rustup target add wasm32-unknown-unknown
      - run: cargo xtask site
      - run: cargo build --locked
      - run: npm --prefix web ci
      - run: npm --prefix web test
      - run: npm --prefix web run test-firefox
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site

  publish-site:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: [test, lint, site]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu, program: zrf }
          - { os: macos-latest, target: aarch64-apple-darwin, program: zrf }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, program: zrf.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      PROGRAM: ${{ matrix.program }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo build --locked --release --target "$TARGET"
      - name: Play a sample away from the source, and pack
        run: |
          mkdir -p "dist/zrf-$TARGET/completions"
          cp "target/$TARGET/release/$PROGRAM" README.md LICENSE-* "dist/zrf-$TARGET"
          cd "dist/zrf-$TARGET"
          test "$(./zrf perft zrf-samples/chess.zrf 3)" = 8902
          ./zrf man -o man
          for shell in bash zsh fish powershell; do
            ./zrf completions "$shell" >"completions/zrf.$shell"
          done
          cd ..
          tar -czf "zrf-$TARGET.tar.gz" "zrf-$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: zrf-${{ matrix.target }}
          path: dist/*.tar.gz

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [test, lint, binary]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
