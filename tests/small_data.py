"""On a club's few rows, DuckDB takes longer to tune a query and compress a table than to run it.

So most tests switch that off. Those marked `as_in_production` do not, nor does a thorough run.
"""

from contextlib import contextmanager

from ratingcore.warehouse import database

_FOR_LARGE_TABLES = """
    aggregate_reuse column_lifetime common_aggregate common_subexpressions
    compressed_materialization cte_filter_pusher duplicate_groups filter_pullup join_elimination
    join_filter_pushdown late_materialization partial_aggregate_pushdown partitioned_execution
    projection_placement projection_pullup remote_pushdown reorder_filter row_group_pruner
    scalar_fn_pushdown self_join_aggregate statistics_propagation top_n_window_elimination
    type_pushdown window_self_join
"""
_connect = database.connect


def spare_duckdb(monkeypatch):
    disabled = ", ".join([database._UNWANTED_OPTIMIZER, *_FOR_LARGE_TABLES.split()])
    monkeypatch.setattr(database, "_UNWANTED_OPTIMIZER", disabled)
    monkeypatch.setattr(database, "connect", _connect_uncompressed)


@contextmanager
def _connect_uncompressed(*arguments, **named):
    with _connect(*arguments, **named) as connection:
        connection.execute("set force_compression = 'uncompressed'")
        yield connection
