name: Systems

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        # Some tests start sh, which on Windows comes with Git Bash.
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: npm ci
      - name: Load the native parser, and read a real repository
        run: node dist/cli/bin.js check --fail-on never
      - name: Test what differs between systems
        run: npx vitest run test/systems.test.ts
      - name: Test everything
        run: npx vitest run
