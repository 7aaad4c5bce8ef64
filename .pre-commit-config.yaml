repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff, mypy and sqlfluff
        entry: make lint
        language: system
        types_or: [python, sql]
        pass_filenames: false
