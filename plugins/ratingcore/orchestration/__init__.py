"""The stages as Airflow tasks."""
