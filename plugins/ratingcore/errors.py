"""The one exception that users are meant to see."""


class RefusalError(Exception):
    """Work that cannot go on. The first line names the cause, and the rest the remedy."""
