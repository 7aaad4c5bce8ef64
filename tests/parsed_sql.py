"""Thousands of runs send DuckDB the same statements, so each text is parsed only once."""

from functools import lru_cache

import duckdb

_execute, _sql = duckdb.DuckDBPyConnection.execute, duckdb.DuckDBPyConnection.sql
_parser = duckdb.connect(config={"threads": 1})


def reuse(monkeypatch):
    monkeypatch.setattr(duckdb.DuckDBPyConnection, "execute", _execute_parsed)
    monkeypatch.setattr(duckdb.DuckDBPyConnection, "sql", _sql_parsed)


def _statements(query):
    # `copy from database` is spelled out as it is parsed, from the connection's own tables.
    is_plain = isinstance(query, str) and "from database" not in query
    return (is_plain and _parsed(query)) or [query]


@lru_cache(maxsize=4000)
def _parsed(text):
    with _parser.cursor() as own:
        return own.extract_statements(text)


def _execute_parsed(connection, query, parameters=None):
    *earlier, last = _statements(query)
    for statement in earlier:
        _execute(connection, statement)
    return _execute(connection, last, parameters)


def _sql_parsed(connection, query, **named):
    first, *later = _statements(query)
    return _sql(connection, query if later else first, **named)
