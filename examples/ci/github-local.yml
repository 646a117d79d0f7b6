name: pqhw
on: pull_request

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-latest
    env:
      PQHW_CACHE: /tmp/pqhw
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The merge-base needs the history.
      - uses: actions/cache@v4
        with:
          path: /tmp/pqhw
          key: pqhw-${{ github.sha }}
          restore-keys: pqhw-
      - name: Gate
        run: >-
          ./pqhw gate examples/ci/gate.yaml --local --rtl rtl/cores
          --base "origin/$GITHUB_BASE_REF" --markdown "$GITHUB_STEP_SUMMARY"
