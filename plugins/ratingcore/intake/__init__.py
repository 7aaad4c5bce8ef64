"""Readers: a file in, a typed frame and its problems out."""
