"""Removes a person from all that a home has stored, and keeps every rating as it is."""
