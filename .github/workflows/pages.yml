name: Publish the browser edition

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}
concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: write # for the branch that Colab opens
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: pip install -e '.[site,homework]'
      - name: Write the site, and the lessons for Colab
        run: |
          address="https://github.com/$GITHUB_REPOSITORY/tree/colab-lessons"
          w2v-homework make w2v-homework
          w2v-site w2v-site --repository "$address" --homework w2v-homework
          w2v-colab "$address" --homework w2v-homework
      - name: Put the lessons for Colab on a branch of their own
        run: |
          git add colab
          git -c user.name=github-actions -c user.email=github-actions@github.com \
            commit --allow-empty --message "Write the lessons for Colab"
          git push --force origin HEAD:refs/heads/colab-lessons
      - uses: actions/upload-pages-artifact@v3
        with:
          path: w2v-site

  deploy:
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
