"""The players of a PGN, whose tags often give an id or a rating in some games only."""

import re
from collections import defaultdict
from dataclasses import replace

from ratingcore.intake.participants import Participant, read_fide_id, read_rating
from ratingcore.intake.pgn.records import Record
from ratingcore.intake.problem_log import ProblemLog

_UNKNOWN_NAME = re.compile(r"[?.,\- ]*|n\.? ?n\.?|unknown|unbekannt|inconnu", re.IGNORECASE)


def read_player(record: Record, colour: str, log: ProblemLog) -> Participant:
    name = record.tags.get(colour, "")
    rating, fide_id = f"{colour}elo", f"{colour}fideid"
    return Participant(
        record.line_of(colour),
        None if _UNKNOWN_NAME.fullmatch(name) else name.strip(" ,"),
        fide_id=read_fide_id(record.tag(fide_id), record.line_of(fide_id), log),
        fide_rating=read_rating(record.tag(rating), record.line_of(rating), log),
    )


def complete(players: list[Participant]) -> dict[Participant, Participant]:
    """Each mention of a player, with what other games say under the same name."""
    ids: defaultdict[str | None, set[int]] = defaultdict(set)
    for player in players:
        if player.name and player.fide_id:
            ids[player.name].add(player.fide_id)
    identified = {
        player: replace(player, fide_id=min(ids[player.name]))
        if len(ids[player.name]) == 1
        else player
        for player in players
    }
    ratings = {
        player.identity: player.fide_rating
        for player in reversed(identified.values())
        if player.fide_rating
    }
    return {
        mention: replace(player, fide_rating=player.fide_rating or ratings.get(player.identity))
        for mention, player in identified.items()
    }
