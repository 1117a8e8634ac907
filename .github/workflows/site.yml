# Publishes the course site to GitHub Pages. See docs/site.md for the settings that a fork needs.
name: Course site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: pip install -r requirements.txt .
      - name: Build the site
        env:
          SCENARIO: ${{ vars.SITE_SCENARIO || 'three' }}
          APP_URL: ${{ vars.APP_URL }}
        run: pushviz site "$SCENARIO" --out _site ${APP_URL:+--app-url "$APP_URL"}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site

  publish:
    needs: build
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
