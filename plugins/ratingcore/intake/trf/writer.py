"""Writes a tournament as the TRF-16 that a rating officer uploads to FIDE."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count, groupby

from anyascii import anyascii

from ratingcore.errors import RefusalError
from ratingcore.intake.participants import tidy
from ratingcore.intake.trf.columns import FIRST_ROUND, ROUND_WIDTH

MOST_PLAYERS = 9_999
MOST_POINTS = 99.5
MOST_ROUNDS = 490  # the format sets no limit, but readers do, ours among them
_NAME_WIDTH = 33
_LONGEST_HEADER_VALUE = 400
# White's letter and Black's.
_FORFEITS = {"+/-": ("+", "-"), "-/+": ("-", "+"), "-/-": ("-", "-")}
_RATED = _FORFEITS | {"1-0": ("1", "0"), "0-1": ("0", "1"), "1/2-1/2": ("=", "=")}
_NOT_RATED = _FORFEITS | {"1-0": ("W", "L"), "0-1": ("L", "W"), "1/2-1/2": ("D", "D")}
_POINTS = {"1": 1.0, "W": 1.0, "+": 1.0, "=": 0.5, "D": 0.5}
_NOT_PAIRED = "0000 - Z"
_SEXES = {"m": "m", "f": "w"}
# PyPI's `trf` refuses a file with a title of three letters. The FIDE id tells the title anyway.
_TITLES = ("GM", "IM", "FM", "CM")
_SYSTEMS = {
    "swiss": "Individual: Swiss-System",
    "round_robin": "Individual: Round-Robin",
    "team": "Team",
    "match": "Match",
    "other": "Other",
}
_SPLIT_IT = "Report it in several parts."


@dataclass(frozen=True)
class TrfPlayer:
    key: Hashable  # what the games call the player; it is not written
    name: str | None
    sex: str | None = None  # m or f
    title: str | None = None
    rating: int | None = None
    federation: str | None = None
    fide_id: int | None = None
    birth_date: date | None = None
    birth_year: int | None = None  # for a player with no birth_date


@dataclass(frozen=True)
class TrfGame:
    round: int  # 0 if it is not known
    played_on: date | None
    white_key: Hashable
    black_key: Hashable
    result: str
    is_to_be_rated: bool = True


@dataclass(frozen=True)
class TrfEvent:
    name: str | None
    city: str | None
    federation: str | None
    start_date: date
    end_date: date
    arbiter: str | None
    time_control: str | None
    system: str | None
    players: Sequence[TrfPlayer]
    games: Sequence[TrfGame]


def trf_text(event: TrfEvent) -> str:
    """ASCII with CRLF. Raises RefusalError if the format cannot hold the event."""
    _require_players(event)
    _require_games(event)
    seeded = sorted(event.players, key=_seeding)
    numbers = {player.key: number for number, player in enumerate(seeded, start=1)}
    rounds = _rounds(event)
    cells = {key: [_NOT_PAIRED] * len(rounds) for key in numbers}
    for index, games in enumerate(rounds):
        for game in games:
            white, black = (_RATED if game.is_to_be_rated else _NOT_RATED)[game.result]
            cells[game.white_key][index] = f"{numbers[game.black_key]:4} w {white}"
            cells[game.black_key][index] = f"{numbers[game.white_key]:4} b {black}"
    points = {key: sum(_POINTS.get(cell[-1], 0.0) for cell in row) for key, row in cells.items()}
    if (most := max(points.values())) > MOST_POINTS:
        raise _refusal(event, f"a player has {most:g} points, and {MOST_POINTS} fit", _SPLIT_IT)
    standings = sorted(numbers, key=lambda key: -points[key])
    ranks = {key: rank for rank, key in enumerate(standings, start=1)}
    lines = _header_lines(event, rounds) + [
        f"001 {numbers[one.key]:4} {_details(one)} {points[one.key]:4.1f} {ranks[one.key]:4}"
        + "".join(cell.rjust(ROUND_WIDTH) for cell in cells[one.key])
        for one in seeded
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _seeding(player: TrfPlayer) -> tuple[int, str, int, str]:
    return -(player.rating or 0), _name(player).lower(), player.fide_id or 0, str(player.key)


def _rounds(event: TrfEvent) -> list[list[TrfGame]]:
    """A line has one cell a round, so a player's second game of a round goes to an extra one."""

    def day(game: TrfGame) -> date:
        return game.played_on or date.max

    rounds: list[list[TrfGame]] = []
    ordered = sorted(event.games, key=lambda game: (game.round, day(game)))
    # Where the round is not known, the day stands for it.
    for _, games in groupby(ordered, key=lambda game: game.round or day(game)):
        first = len(rounds)
        taken: defaultdict[Hashable, set[int]] = defaultdict(set)
        for game in games:
            white, black = taken[game.white_key], taken[game.black_key]
            index = next(one for one in count(first) if one not in white and one not in black)
            if index == MOST_ROUNDS:
                raise _refusal(event, f"it needs more than {MOST_ROUNDS} rounds", _SPLIT_IT)
            if index == len(rounds):
                rounds.append([])
            rounds[index].append(game)
            white.add(index)
            black.add(index)
    return rounds


def _header_lines(event: TrfEvent, rounds: list[list[TrfGame]]) -> list[str]:
    values = {
        "012": event.name,
        "022": event.city,
        "032": _federation(event.federation),
        "042": f"{event.start_date:%Y/%m/%d}",
        "052": f"{event.end_date:%Y/%m/%d}",
        "062": str(len(event.players)),
        "072": str(sum(bool(player.rating) for player in event.players)),
        "092": _SYSTEMS.get(event.system or "", event.system),
        "102": event.arbiter,
        "122": event.time_control,
    }
    days = "".join(_round_date(games).ljust(ROUND_WIDTH) for games in rounds)
    return [
        *(f"{kind} {_plain(value)[:_LONGEST_HEADER_VALUE]}" for kind, value in values.items()),
        ("132".ljust(FIRST_ROUND) + days).rstrip(),
    ]


def _round_date(games: list[TrfGame]) -> str:
    """A round has one date, so it is that of most of its games."""
    days = Counter(game.played_on for game in games if game.played_on)
    return f"{days.most_common(1)[0][0]:%y/%m/%d}" if days else ""


def _details(player: TrfPlayer) -> str:
    """Columns 10 to 79."""
    title = (player.title or "").upper()
    if player.birth_date:
        birth = f"{player.birth_date:%Y/%m/%d}"
    else:
        birth = f"{player.birth_year:04}/00/00" if player.birth_year else ""
    return (
        f"{_SEXES.get(player.sex or '', ' ')}{title if title in _TITLES else '':>3} "
        f"{_name(player):{_NAME_WIDTH}} {player.rating or '':>4} "
        f"{_federation(player.federation):3} {player.fide_id or '':>11} {birth:10}"
    )


def _name(player: TrfPlayer) -> str:
    # Readers find their way in a line by what looks like a rating, points or a round.
    name = re.sub(r"(?<=\d)([.,](?=\d)| (?=[wb] ))", "-", _plain(player.name).strip(" ,"))
    return (f"Player {name}" if not name or name[0].isdigit() else name)[:_NAME_WIDTH].rstrip()


def _federation(text: str | None) -> str:
    code = _plain(text).upper()
    return code if re.fullmatch("[A-Z]{3}", code) else ""


def _plain(text: str | None) -> str:
    return tidy(anyascii(tidy(text or "") or "")) or ""


def _require_players(event: TrfEvent) -> None:
    if not event.players:
        raise _refusal(event, "it has no players", "Load its results first.")
    if len(event.players) > MOST_PLAYERS:
        cause = f"it has {len(event.players):,} players, and {MOST_PLAYERS:,} fit"
        raise _refusal(event, cause, _SPLIT_IT)
    seen = set()
    for player in event.players:
        if player.key in seen:
            raise _refusal(event, f"{_name(player)} is entered twice", "Join the two entries.")
        seen.add(player.key)
        for what, number, digits in (
            ("rating", player.rating, 4),
            ("FIDE id", player.fide_id, 11),
            ("birth year", player.birth_year, 4),
        ):
            if not 0 <= (number or 0) < 10**digits:
                cause = f"the {what} {number} of {_name(player)} does not fit {digits} digits"
                raise _refusal(event, cause, "Correct it.")


def _require_games(event: TrfEvent) -> None:
    keys = {player.key for player in event.players}
    for game in event.games:
        if not keys.issuperset((game.white_key, game.black_key)):
            fault = "has a player who is not entered"
        elif game.white_key == game.black_key:
            fault = "has one player on both sides"
        elif game.result not in _RATED:
            fault = f"has the result {game.result!r}"
        else:
            continue
        raise _refusal(event, f"a game of round {game.round} {fault}", "Correct the results.")


def _refusal(event: TrfEvent, cause: str, remedy: str) -> RefusalError:
    name = tidy(event.name or "") or "The tournament"
    return RefusalError(f"{name} cannot be written as a TRF: {cause}.\n{remedy}")
