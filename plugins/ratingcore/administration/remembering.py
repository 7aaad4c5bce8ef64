"""Keeps an answer until a run has changed the home, since each page asks much the same."""

from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.warehouse import snapshot

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def until_the_next_run(
    ask: Callable[Concatenate[Home, Arguments], Answer],
) -> Callable[Concatenate[Home, Arguments], Answer]:
    """For a function that reads only snapshots and releases. Its arguments must be hashable."""

    @lru_cache(maxsize=32)
    def kept(state: object, home: Home, *arguments: Any, **named: Any) -> Answer:
        return ask(home, *arguments, **named)

    @wraps(ask)
    def answer(home: Home, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Answer:
        releases = (release.published(home), release.waiting_draft(home))
        ids = tuple(each and each.release_id for each in releases)
        state = (snapshot.stamp(home), ids, home.rulebook_text())
        return deepcopy(kept(state, home, *arguments, **named))  # type: ignore[arg-type]

    return answer
