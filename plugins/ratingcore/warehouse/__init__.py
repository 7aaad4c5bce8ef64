"""The stores of a home: archive, journal and the DuckDB warehouse."""
