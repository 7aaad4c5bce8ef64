"""Keeps a file's text from steering the terminal that it is shown in."""


def printable(text: str) -> str:
    """Shows control and direction characters as their escapes, such as \\x1b."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
