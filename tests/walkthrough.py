"""Follows a page of the manual as its reader does: writes its files, and runs its commands.

A block after a paragraph that ends in "`PATH`:" is that file. In a `console` block, a command
follows "$ ", goes on after a backslash or within quotes, and has its output below it.
"""

import io
import os
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from ratingcore import cli

DOCS = Path(__file__).parents[1] / "docs"

_BLOCK = re.compile(r"(?:`([^`\s]+)`:\n\n)?^```(\w*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
_COMMAND = re.compile(r'^\$ ((?:"[^"]*"|\\\n|.)*)\n((?:(?!\$ ).*\n)*)', re.MULTILINE)
_DRAFT_ID = re.compile(r"\b[0-9a-f]{12}\b")
_RUN_ID = re.compile(r"\b\d{8}-\d{6}-[0-9a-f]{4}\b")
# The folder in which the pages' reader starts.
_SHOWN_FOLDER = "/srv"


class Reader:
    def __init__(self, folder, monkeypatch):
        self._folder = folder
        self._monkeypatch = monkeypatch
        self._exit_code = 0
        self._own_ids = {}  # by the id that the page shows
        monkeypatch.chdir(folder)

    def follow(self, page, before_each=lambda: None):
        blocks = _BLOCK.findall(page)
        assert blocks
        for path, kind, text in blocks:
            if kind != "console":
                assert path, f"No file is named before this block:\n{text}"
                Path(path).write_text(text, encoding="utf-8")
                continue
            steps = _COMMAND.findall(text)
            assert "".join(f"$ {command}\n{shown}" for command, shown in steps) == text
            for command, shown in steps:
                before_each()
                self._compare(command, shown, self._run(command))

    def _compare(self, command, shown, printed):
        assert _comparable(shown) == _comparable(printed), f"The page is stale at: {command}"
        self._own_ids |= zip(_DRAFT_ID.findall(shown), _DRAFT_ID.findall(printed), strict=True)

    def _run(self, command):
        command = _DRAFT_ID.sub(lambda shown: self._own_ids[shown[0]], command)
        code, printed = 0, ""
        match shlex.split(command.replace("\\\n", "")):
            case ["ratingcore", *_] as line:
                code, printed = self._ratingcore(line)
            case ["echo", "$?"]:
                printed = f"{self._exit_code}\n"
            case ["cd", folder]:
                os.chdir(folder.replace(_SHOWN_FOLDER, str(self._folder)))
            case ["export", "RATINGCORE_HOME=$PWD"]:
                self._monkeypatch.setenv("RATINGCORE_HOME", str(Path.cwd()))
            case line:
                printed = subprocess.check_output(line, encoding="utf-8")
        self._exit_code = code
        return printed.replace(str(self._folder), _SHOWN_FOLDER)

    def _ratingcore(self, line):
        self._monkeypatch.setattr(sys, "argv", line)
        both = io.StringIO()
        with redirect_stdout(both), redirect_stderr(both), pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, both.getvalue()


def _comparable(output):
    """Without ids, and without the lines that a terminal shows as a moving bar."""
    lines = _RUN_ID.sub("RUN", _DRAFT_ID.sub("DRAFT", output)).splitlines()
    return "\n".join(line.rstrip() for line in lines if not line.endswith(" ...")).strip("\n")
