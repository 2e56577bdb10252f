site_name: slapkit
site_description: A Python rules library for slap card games.
extra:
  # Zensical has no hooks, but it and MkDocs both make these calls as they read this file.
  before_the_build:
    - !!python/object/apply:site.addsitedir [.] # So that docs.extension can be imported.
    - !!python/object/apply:docs.packing.pack []
exclude_docs: |
  *.py
  __pycache__/
  /templates/
extra_css: [style.css]
extra_javascript: [copy.js, search.js]
validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false
  icon: {logo: material/cards-playing}
  features: [content.code.copy, navigation.sections, navigation.footer]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
      toggle: {icon: material/weather-night, name: Use dark colours}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      toggle: {icon: material/weather-sunny, name: Use light colours}

markdown_extensions:
  - attr_list
  - docs.extension:Manual
  - pymdownx.highlight: {pygments_lang_class: true}
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

plugins:
  - search:
      # Game.deal is the words "Game." and "deal", as plain "Game" would find GameWon first.
      separator: '[\s\-,:()\[\]"=]+|\.(?!\w)|(?<=\.)(?=\w)'
  - mkdocstrings:
      custom_templates: docs/templates
      handlers:
        python:
          paths: [src]
          options:
            extensions: [docs.api_pages]
            docstring_section_style: list
            filters: ["!^_"]
            heading_level: 2
            line_length: 10000 # The style sheet wraps a signature, so no formatter is needed.
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_labels: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true

nav:
  - Home: index.md
  - Playground: playground/index.md
  - tutorial.md
  - guides/existing-game.md
  - glossary.md
  - Play:
      - examples/terminal-game.md
      - examples/browser-game.md
  - The games:
      - How to play: games/index.md
      - games/rulings.md
      - games/gallery.md
      - games/cookbook.md
  - Make your own:
      - guides/game.md
      - guides/rules-files.md
      - guides/plug-ins.md
      - guides/testing.md
  - Build an app:
      - guides/hosting.md
      - guides/one-screen.md
      - examples/many-rooms.md
      - guides/stateless.md
      - guides/clients.md
      - examples/own-page.md
      - guides/hidden-information.md
      - guides/fair-play.md
      - guides/even-games.md
      - guides/narration.md
      - guides/logs.md
      - guides/referee.md
  - Bots and experiments:
      - guides/bots.md
      - guides/simulation.md
      - guides/learning.md
  - Reference:
      - reference/log-format.md
      - reference/rules-format.md
      - reference/commands.md
      - reference/limits.md
      - reference/figures.md
      - reference/promises.md
  - API:
      - Start here: reference/api.md
      - Main classes:
          - reference/api/game.md
          - reference/api/rules.md
          - reference/api/view.md
          - reference/api/state.md
          - reference/api/host.md
          - reference/api/news.md
          - reference/api/referee.md
      - The rest of slapkit:
          - reference/api/actions.md
          - reference/api/cards.md
          - reference/api/history.md
          - reference/api/files.md
          - reference/api/simulation.md
          - reference/api/errors.md
      - Modules:
          - presets: reference/api/presets.md
          - patterns: reference/api/patterns.md
          - challenges: reference/api/challenges.md
          - penalties: reference/api/penalties.md
          - triggers: reference/api/triggers.md
          - effects: reference/api/effects.md
          - events: reference/events.md
          - bots: reference/api/bots.md
          - svg: reference/api/svg.md
          - testing: reference/api/testing.md
          - rl: reference/api/rl.md
          - apps.browser: reference/api/browser.md
  - Contributing:
      - contributing/architecture.md
      - contributing/checks.md
      - contributing/manual.md
