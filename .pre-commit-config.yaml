# The tools are those in .venv, so that their versions are the ones that .ci/run uses.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        files: ^(bot|cogs|migrations)/.*\.py$
        pass_filenames: false
      - id: imports
        name: import-linter
        entry: .venv/bin/lint-imports
        language: system
        files: ^(bot|cogs)/.*\.py$
        pass_filenames: false
      - id: page
        name: the web board's page
        entry: npm run check
        language: system
        files: ^bot/web/page/
        pass_filenames: false
