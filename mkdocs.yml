site_name: textsim
site_description: Text similarity by content, structure and style, behind one interface.
site_dir: build/site
use_directory_urls: false # so that the site opens from a folder, with no server
exclude_docs: "*.py"
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections, navigation.tabs]
plugins:
  - search
  - offline
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 3
            inherited_members: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_source: false
markdown_extensions:
  - pymdownx.superfences
  - tables
  - toc: { permalink: true }
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Start here:
      - index.md
      - start/installing.md
      - start/choosing.md
  - Guides:
      - Pairs of texts:
          - guides/comparing.md
          - guides/scoring.md
          - guides/answers.md
          - guides/corpus-scores.md
          - guides/evaluating.md
          - guides/combining.md
      - Lists of texts:
          - guides/search.md
          - guides/dedupe.md
          - guides/match.md
      - Documents:
          - guides/scanning.md
          - guides/alignment.md
          - guides/attribution.md
          - guides/labels.md
          - guides/article-models.md
      - Going further:
          - guides/scale.md
          - guides/experiments.md
          - guides/writing-a-measure.md
  - Reference:
      - Interfaces:
          - reference/api.md
          - reference/commands.md
          - reference/command-line.md
          - reference/other-libraries.md
      - Measures:
          - reference/measures.md
          - reference/library.md
          - reference/contract.md
          - reference/limits.md
          - reference/built-in-model.md
          - reference/languages.md
          - reference/numbers.md
          - reference/meaning.md
          - reference/vectors.md
          - reference/encoders.md
      - Methods:
          - reference/statistics.md
          - reference/search-methods.md
          - reference/reuse-methods.md
          - reference/attribution-methods.md
      - Files and data:
          - reference/tables.md
          - reference/documents.md
          - reference/model-file.md
          - reference/label-file.md
          - reference/setup-file.md
          - reference/fetch.md
          - reference/datasets.md
  - Results:
      - results/similarity.md
      - results/agreement.md
      - results/reuse.md
      - results/attribution.md
      - results/performance.md
      - results/benchmark-methods.md
  - Contributing:
      - contributing/developing.md
      - contributing/architecture.md
      - contributing/kernels.md
