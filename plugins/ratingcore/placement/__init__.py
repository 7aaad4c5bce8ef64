"""Python's part in placing games: which results stand, and in which list."""
