"""Releases: built from the marts, audited, and published by swapping one link."""
