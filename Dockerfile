FROM python:3.11-slim

RUN pip install --no-cache-dir uv==0.13.15 \
    && useradd --create-home --uid 1000 ratingcore \
    && install -d -o ratingcore /ratingcore /airflow

WORKDIR /src
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY dags dags
COPY dbt_project dbt_project
COPY expectations expectations
COPY plugins plugins
RUN UV_PROJECT_ENVIRONMENT=/opt/ratingcore \
    uv sync --frozen --no-cache --no-dev --no-editable --all-extras --compile-bytecode

ENV PATH=/opt/ratingcore/bin:$PATH
USER ratingcore
WORKDIR /ratingcore
