"""Runs one Great Expectations suite. Only the worker of `plausibility` pays for this import."""

from functools import cache
from pathlib import Path
from typing import Any

import great_expectations as gx
import polars as pl
from great_expectations.data_context.types.base import (
    DataContextConfig,
    InMemoryStoreBackendDefaults,
    ProgressBarsConfig,
)

from ratingcore.quality.check import Check, plain
from ratingcore.warehouse import durable


def validate(suite_file: Path, rows: pl.DataFrame, thresholds: dict[str, float]) -> list[Check]:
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
    # With no Data Docs, whose pages would load scripts from outside.
    stores = InMemoryStoreBackendDefaults(init_temp_docs_sites=False)
    config = DataContextConfig(
        store_backend_defaults=stores, progress_bars=ProgressBarsConfig(globally=False)
    )
    context = gx.get_context(config, mode="ephemeral")
    # Through SQLAlchemy, every expectation on DuckDB fails without a word.
    asset = context.data_sources.add_pandas("candidate").add_dataframe_asset("rows")
    return asset.add_batch_definition_whole_dataframe("rows")
