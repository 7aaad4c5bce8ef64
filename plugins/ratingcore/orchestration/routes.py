"""The addresses of our pages in Airflow's API server."""

from typing import Annotated

from airflow.api_fastapi.auth.managers.models.resource_details import DagAccessEntity
from airflow.api_fastapi.core_api.security import requires_access_dag
from fastapi import Depends, FastAPI, HTTPException, Path, Request
from fastapi.responses import HTMLResponse, PlainTextResponse

from ratingcore import clock
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.orchestration import panels
from ratingcore.warehouse import lineage

app = FastAPI(
    # The pages tell what the logs do.
    dependencies=[Depends(requires_access_dag("GET", DagAccessEntity.TASK_LOGS, "publish_list"))],
    default_response_class=HTMLResponse,
    openapi_url=None,
)


@app.exception_handler(RefusalError)
def refused(request: Request, refusal: RefusalError) -> PlainTextResponse:
    return PlainTextResponse(str(refusal), 409)


@app.get("/health")
def health() -> str:
    return panels.health_page(Home.locate(), clock.now().date())


@app.get("/runs/{dag_id}/{dag_run_id}")
def run(dag_id: str, dag_run_id: str) -> str:
    return panels.run_page(Home.locate(), dag_id, dag_run_id)


@app.get("/dbt")
def dbt_documentation() -> str:
    return lineage.page_of(Home.locate())


@app.get("/reports/{run_id}")
def report(run_id: Annotated[str, Path(pattern=r"^[0-9a-f-]{1,40}$")]) -> str:
    if not (path := Home.locate().report_of(run_id)).exists():
        raise HTTPException(404, "There is no such report. Old ones are pruned.")
    return path.read_text(encoding="utf-8")
