# Pour le professeur. Publie le dossier site/, écrit par « grader site », avec GitHub Pages.
name: Publier la page

on: workflow_dispatch

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publier:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.publication.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Vérifier que c'est la page des élèves
        run: test -f site/.page-des-eleves.json
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: publication
        uses: actions/deploy-pages@v5
