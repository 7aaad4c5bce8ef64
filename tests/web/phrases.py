"""Every phrase that the web office's code and templates say."""

import ast
from pathlib import Path

from jinja2 import Environment, nodes

import ratingcore.web

WEB = Path(ratingcore.web.__file__).parent


def said():
    found = []
    for path in sorted(WEB.rglob("*.py")):
        calls = (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call))
        found += [call.args[0].value for call in calls if getattr(call.func, "id", "") == "_"]
    for path in sorted(WEB.glob("templates/*.html")):
        calls = Environment().parse(path.read_text("utf-8")).find_all(nodes.Call)
        found += [call.args[0].value for call in calls if getattr(call.node, "name", "") == "_"]
    return list(dict.fromkeys(found))
