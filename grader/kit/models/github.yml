name: Correction

on: [push, workflow_dispatch]

permissions:
  actions: read
  contents: read

jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Corriger
        id: correcteur
        run: python -m grader ci
      - name: Compter les points
        if: ${{ !cancelled() && steps.correcteur.outputs.result != '' }}
        uses: classroom-resources/autograding-grading-reporter@v1
        env:
          CORRECTEUR_RESULTS: ${{ steps.correcteur.outputs.result }}
        with:
          runners: correcteur
