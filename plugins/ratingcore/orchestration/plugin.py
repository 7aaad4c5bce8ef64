"""Puts our pages into Airflow's interface, behind its login."""

# ruff: noqa: RUF012

from functools import cache
from typing import TYPE_CHECKING, Any

from airflow.sdk.plugins_manager import AirflowPlugin

from ratingcore.orchestration.settings import PAGES

if TYPE_CHECKING:
    from fastapi import FastAPI


@cache
def _app() -> "FastAPI":
    from ratingcore.orchestration.routes import app

    return app


async def _pages(scope: Any, receive: Any, send: Any) -> None:
    """Every task and DAG parser loads the plugins, and only the API server needs FastAPI."""
    await _app()(scope, receive, send)


class RatingcorePlugin(AirflowPlugin):
    name = "ratingcore"
    fastapi_apps = [{"app": _pages, "url_prefix": f"/{PAGES}", "name": "ratingcore"}]
    external_views = [
        {
            "name": "Health",
            "href": f"{PAGES}/health",
            "destination": "nav",
            "url_route": "ratingcore-health",
        },
        {
            "name": "Rating office",
            "href": f"{PAGES}/runs/{{DAG_ID}}/{{RUN_ID}}",
            "destination": "dag_run",
            "url_route": "ratingcore-run",
        },
    ]
