"""The exceptions that users are meant to see."""


class RefusalError(Exception):
    """Work that cannot go on. The first line names the cause, and the rest the remedy."""


class BusyError(RefusalError):
    """Someone else holds the home, so trying again later can help."""
