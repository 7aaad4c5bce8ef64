# Airflow on CeleryExecutor, and the web office. `make .env` writes the secrets; docs/operations.md says the rest.

x-airflow: &airflow
  build: .
  restart: unless-stopped
  # Any setting of ours or of Airflow's that is not fixed below.
  env_file: [.env]
  environment: &settings
    RATINGCORE_HOME: /ratingcore
    RATINGCORE_APPROVAL: ${RATINGCORE_APPROVAL:-}
    RATINGCORE_NOTIFIER: ${RATINGCORE_NOTIFIER:-}
    RATINGCORE_NOTIFIER_ARGUMENTS: ${RATINGCORE_NOTIFIER_ARGUMENTS:-}
    RATINGCORE_AIRFLOW_PASSWORDS: /airflow/passwords.json
    AIRFLOW_HOME: /airflow
    AIRFLOW__CORE__EXECUTOR: CeleryExecutor
    AIRFLOW__CORE__DAGS_FOLDER: /src/dags
    AIRFLOW__CORE__LOAD_EXAMPLES: "false"
    AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION: "false"
    AIRFLOW__CORE__AUTH_MANAGER: airflow.providers.fab.auth_manager.fab_auth_manager.FabAuthManager
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
    AIRFLOW__CORE__FERNET_KEY: ${FERNET_KEY:?run make .env}
    # The address at which people reach Airflow, for the links in mails.
    AIRFLOW__API__BASE_URL: ${AIRFLOW__API__BASE_URL:-http://127.0.0.1:8080}
    AIRFLOW__API__SECRET_KEY: ${API_SECRET:?run make .env}
    AIRFLOW__API_AUTH__JWT_SECRET: ${JWT_SECRET:?run make .env}
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg2://airflow:${POSTGRES_PASSWORD:?run make .env}@postgres:5432/airflow
    AIRFLOW__CELERY__RESULT_BACKEND: db+postgresql+psycopg2://airflow:${POSTGRES_PASSWORD:?run make .env}@postgres:5432/airflow
    AIRFLOW__CELERY__BROKER_URL: redis://:${REDIS_PASSWORD:?run make .env}@redis:6379/0
    # One task writes at a time, and one more may be waiting to ask for an approval.
    AIRFLOW__CELERY__WORKER_CONCURRENCY: "2"
    SCARF_NO_ANALYTICS: "true"
  volumes:
    - home:/ratingcore
    - ${RATINGCORE_INBOX:-./inbox}:/ratingcore/inbox:ro
    # The logs are shared, so no log server is needed.
    - airflow:/airflow
  depends_on:
    prepare:
      condition: service_completed_successfully

x-checked: &checked
  interval: 30s
  timeout: 30s
  retries: 5
  start_period: 60s

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: airflow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run make .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --username, airflow]
      interval: 5s
      retries: 12

  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?run make .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run make .env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 5s
      retries: 12

  prepare:
    <<: *airflow
    restart: "no"
    command: [python, -m, ratingcore.orchestration.prepare]
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  api-server:
    <<: *airflow
    command: [airflow, api-server]
    ports:
      - 127.0.0.1:8080:8080
    healthcheck:
      <<: *checked
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8080/api/v2/monitor/health')"]

  scheduler:
    <<: *airflow
    command: [airflow, scheduler, --skip-serve-logs]
    # A task fails if it cannot reach the API server.
    depends_on:
      api-server:
        condition: service_healthy
    healthcheck:
      <<: *checked
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]
    healthcheck:
      <<: *checked
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

  triggerer:
    <<: *airflow
    command: [airflow, triggerer, --skip-serve-logs]
    healthcheck:
      <<: *checked
      test: [CMD, airflow, jobs, check, --job-type, TriggererJob, --local]

  worker:
    <<: *airflow
    command: [airflow, celery, worker, --skip-serve-logs]
    healthcheck:
      <<: *checked
      test: [CMD-SHELL, "celery --app airflow.providers.celery.executors.celery_executor.app inspect ping --destination celery@$$(hostname)"]

  office:
    <<: *airflow
    command: [ratingcore, office, --host, 0.0.0.0]
    environment:
      <<: *settings
      RATINGCORE_OFFICE_URL: ${RATINGCORE_OFFICE_URL:-http://127.0.0.1:8081}
      RATINGCORE_AIRFLOW_URL: http://api-server:8080
      RATINGCORE_AIRFLOW_USER: web-office
    volumes:
      - home:/ratingcore
      # The only service that writes to the inbox.
      - ${RATINGCORE_INBOX:-./inbox}:/ratingcore/inbox
      - airflow:/airflow:ro
    ports:
      - 127.0.0.1:8081:8081
    healthcheck:
      <<: *checked
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8081/login/')"]

volumes:
  home:
  airflow:
  postgres:
