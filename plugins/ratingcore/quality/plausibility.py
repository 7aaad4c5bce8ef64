"""Runs the Great Expectations suites, each on the query that lies beside it."""

import logging
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

from ratingcore import bundle
from ratingcore.intake.tables.forms import HIGHEST_RATING, LOWEST_RATING
from ratingcore.quality.check import Check, plain
from ratingcore.rulebook import AnyRules
from ratingcore.warehouse import database, durable
from ratingcore.warehouse.database import Connection


def plausibility_checks(connection: Connection, rules: AnyRules) -> list[Check]:
    thresholds = {name: value for name, value in rules if isinstance(value, float)}
    thresholds |= {"lowest_rating": LOWEST_RATING, "highest_rating": HIGHEST_RATING}
    checks = []
    for path in sorted(bundle.EXPECTATIONS.glob("*.json")):
        rows = database.frame(connection, path.with_suffix(".sql").read_text(encoding="utf-8"))
        checks += validate(path, rows, thresholds)
    return checks


def validate(suite_file: Path, rows: pl.DataFrame, thresholds: dict[str, float]) -> list[Check]:
    # Its import alone logs over two hundred lines.
    logging.getLogger("great_expectations").setLevel(logging.WARNING)
    import great_expectations as gx  # five seconds that most commands need not pay

    batch = _batches().get_batch({"dataframe": rows.to_pandas()})
    suite = gx.ExpectationSuite(**durable.read_json(suite_file))
    outcome = batch.validate(suite, expectation_parameters=thresholds, result_format="SUMMARY")
    shown = [name for name in rows.columns if name.endswith(("_id", "_code", "path", "_name"))]
    checks = []
    for result in outcome.results:
        expectation: Any = result.expectation_config
        if "unexpected_count" not in result.result:
            raise RuntimeError(f"{expectation.meta['check']} did not run: {result.exception_info}")
        failing = rows[result.result.get("partial_unexpected_index_list") or []]
        checks.append(
            Check(
                expectation.meta["check"],
                "plausibility",
                expectation.description,
                result.result["unexpected_count"],
                plain(failing.select(*shown, expectation.kwargs["column"]).to_dicts()),
            )
        )
    return checks


@cache
def _batches() -> Any:
    import great_expectations as gx
    from great_expectations.data_context.types.base import (
        DataContextConfig,
        InMemoryStoreBackendDefaults,
        ProgressBarsConfig,
    )

    # With no Data Docs, whose pages would load scripts from outside.
    stores = InMemoryStoreBackendDefaults(init_temp_docs_sites=False)
    config = DataContextConfig(
        store_backend_defaults=stores, progress_bars=ProgressBarsConfig(globally=False)
    )
    context = gx.get_context(config, mode="ephemeral")
    # Through SQLAlchemy, every expectation on DuckDB fails without a word.
    asset = context.data_sources.add_pandas("candidate").add_dataframe_asset("rows")
    return asset.add_batch_definition_whole_dataframe("rows")
