"""One period under the Swiss regulation."""
