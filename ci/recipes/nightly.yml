# A nightly campaign against your dialect, for GitHub Actions. Copy it to .github/workflows/, and edit
# `env` and the step that builds your tool. It fails only on a finding that KNOWN does not accept.
name: ordeal

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  actions: read
  contents: read
  security-events: write

# Each night goes on from the one before.
concurrency: ordeal

env:
  TARGET: build/bin/my-opt
  DIALECT: include/My/Ops.td
  INCLUDE: include
  CORPUS: test
  KNOWN: ordeal-known.txt
  FUZZ_SECONDS: 3600
  OUT: ordeal-out
  # A variable of your repository: the git URL of ordeal.
  ORDEAL_URL: ${{ vars.ORDEAL_URL }}
  ORDEAL_REF: main

defaults:
  run:
    shell: bash

jobs:
  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      # Add what the build needs. ordeal also needs the llvm-tblgen and MLIR headers of that build.
      - name: Build the tool
        run: |
          cmake -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo
          cmake --build build --parallel "$(nproc)"

      - name: Install ordeal
        id: install
        run: |
          git clone --depth 1 --branch "$ORDEAL_REF" -- \
            "${ORDEAL_URL:?set this variable of the repository}" "$RUNNER_TEMP/ordeal"
          cd "$RUNNER_TEMP/ordeal"
          ci/setup build
          cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=Release
          cmake --build build --target ordeal
          echo "$PWD/build" >>"$GITHUB_PATH"

      - name: Restore the campaign
        uses: actions/cache/restore@v4
        with:
          path: ${{ env.OUT }}
          key: ordeal-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: ordeal-

      - name: Fuzz
        id: fuzz
        run: |
          known=()
          if [[ -e $KNOWN ]]; then known=(--known "$KNOWN"); fi
          ordeal fuzz --target "$TARGET" --dialect "$DIALECT" -I "$INCLUDE" --corpus "$CORPUS" \
            "${known[@]}" --time "$FUZZ_SECONDS" --seed "$GITHUB_RUN_ID" -o "$OUT"

      # The rest matters most on a night when that step fails.
      - name: Write the reports
        id: report
        if: ${{ !cancelled() && steps.fuzz.outcome != 'skipped' }}
        run: |
          mkdir -p ordeal-results
          ordeal report "$OUT" --format sarif >ordeal-results/ordeal.sarif
          ordeal report "$OUT" --format junit >ordeal-results/junit.xml
          ordeal report "$OUT" | sed 's/^/    /' >>"$GITHUB_STEP_SUMMARY"
          cp -R "$OUT/report.html" "$OUT/findings" ordeal-results/

      - name: Draft a file that accepts tonight's findings
        id: draft
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        run: |
          draft=ordeal-results/${KNOWN##*/}
          if [[ -e $KNOWN ]]; then cp "$KNOWN" "$draft"; fi
          ordeal replay "$OUT" --target "$TARGET" --known "$draft" --update-known

      - name: Shrink the corpus
        id: minimise
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        run: |
          ordeal minimise "$OUT" --target "$TARGET"

      - name: Save the campaign
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        uses: actions/cache/save@v4
        with:
          path: ${{ env.OUT }}
          key: ordeal-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Keep report.html, the findings and the JUnit
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        uses: actions/upload-artifact@v4
        with:
          name: ordeal-${{ github.run_attempt }}
          path: ordeal-results

      - name: Send the findings to code scanning
        if: ${{ !cancelled() && steps.report.outcome == 'success' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ordeal-results/ordeal.sarif
          category: ordeal
