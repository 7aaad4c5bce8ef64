"""Reads each game of a PGN, and leaves out those that are there twice."""

import re
from dataclasses import replace
from datetime import date

from ratingcore.intake.behaviour import since
from ratingcore.intake.dates import ORDERS, date_readings, is_left_open
from ratingcore.intake.game_rows import Game
from ratingcore.intake.participants import Participant
from ratingcore.intake.pgn.copies import Earlier
from ratingcore.intake.pgn.players import complete, read_player
from ratingcore.intake.pgn.records import Record
from ratingcore.intake.pgn.results import read_result
from ratingcore.intake.problem_log import ProblemLog, quoted

_ROUND = re.compile(r"\D{0,12}([0-9]{1,4})(?![0-9])")
_USUAL_CHESS = ("", "standard", "normal", "chess", "classical", "from position")


def read_games(records: list[Record], log: ProblemLog) -> tuple[list[Game], list[Participant]]:
    """The games, and the players, among them those whose game is not finished."""
    pairs = [
        (read_player(record, "white", log), read_player(record, "black", log)) for record in records
    ]
    completed = complete([player for pair in pairs for player in pair])
    has_moves = any(record.moves for record in records)
    games: list[Game] = []
    players: dict[tuple[str | None, int | None], Participant] = {}
    earlier: dict[tuple[object, ...], dict[tuple[str, ...], Game]] = {}
    retagged = Earlier()
    for record, pair, dates in zip(records, pairs, _read_dates(records, log), strict=True):
        white, black = (completed[player] for player in pair)
        if not _is_pairing(record, white, black, log):
            continue
        for player in (white, black):
            players.setdefault(player.identity, player)
        label = f"the game of {white.label} and {black.label}"
        if result := read_result(record, label, has_moves, log):
            game = Game(record.line, _read_round(record, log), white, black, result, dates=dates)
            game = replace(game, match=_match(record), is_to_be_rated=_is_chess(record, label, log))
            place = (record.tag("round"), dates, white.identity, black.identity)
            if since(2) and _is_retagged_copy(game, record, retagged, label, log):
                continue
            if _is_new(game, record.moves, earlier.setdefault(place, {}), label, log):
                games.append(game)
                retagged.add(game, record)
    _warn_of_two_opponents(games, log)
    return games, list(players.values())


def _is_pairing(record: Record, white: Participant, black: Participant, log: ProblemLog) -> bool:
    if missing := [colour.title() for colour in ("white", "black") if colour not in record.tags]:
        log.error(
            record.line,
            f"The game has no {' and no '.join(missing)} tag.",
            "Name both players of every game, and check that the file is not cut short.",
        )
    elif white.is_bye or black.is_bye:
        pass
    elif not (white.name or white.fide_id) or not (black.name or black.fide_id):
        log.warn(
            record.line,
            "A player of this game is unknown, so it is left out.",
            "Write both players' names in the White and Black tags.",
        )
    elif white.identity == black.identity:
        log.error(
            white.line,
            f"{white.label} is paired with themselves.",
            "Correct the name or, if they are two people, give each their FIDE id.",
        )
    else:
        return True
    return False


def _is_new(
    game: Game,
    moves: tuple[str, ...],
    earlier: dict[tuple[str, ...], Game],
    label: str,
    log: ProblemLog,
) -> bool:
    """`earlier` holds, by their moves, the games of the same round, date, players and colours."""
    first = next(iter(earlier.values()), None)
    # A copy without its moves is still a copy, provided that the round is known.
    copied = earlier.get(moves) or (first if game.round and (not moves or () in earlier) else None)
    if copied and copied.result == game.result:
        _report_copy(game, copied, label, log)
        return False
    if copied and (game.round or moves):
        _report_copy(game, copied, label, log)
    elif first and game.round:
        log.warn(
            game.line,
            f"Round {game.round} already has {label} on line {first.line}, with other moves. "
            "Both count.",
            "Remove one if it is the same game, or else give each its own round.",
        )
    earlier[moves] = game
    return True


def _is_retagged_copy(
    game: Game, record: Record, earlier: Earlier, label: str, log: ProblemLog
) -> bool:
    if original := earlier.original_of(game, record):
        _report_copy(game, original, label, log)
    elif other := earlier.on_another_day(game, record):
        log.warn(
            game.line,
            f"Round {game.round} already has {label} on line {other.line}, on another day. "
            "Both count.",
            "Remove one if it is the same game, or else give each its own round.",
        )
    return original is not None


def _report_copy(game: Game, original: Game, label: str, log: ProblemLog) -> None:
    if game.result == original.result:
        log.warn(
            game.line,
            f"This repeats {label} on line {original.line}, and is left out.",
            "Remove the copy or, if they played twice, give each game its own round.",
        )
    else:
        log.error(
            game.line,
            f"The result of {label} is {game.result} here, but {original.result} on line "
            f"{original.line}.",
            "Remove the wrong one or, if they played twice, give each game its own round.",
        )


def _warn_of_two_opponents(games: list[Game], log: ProblemLog) -> None:
    first_games: dict[tuple[object, ...], tuple[Game, Participant]] = {}
    for game in games:
        for player, opponent in ((game.white, game.black), (game.black, game.white)):
            first, met = first_games.setdefault((game.round, player.identity), (game, opponent))
            if game.round and met.identity != opponent.identity:
                log.warn(
                    game.line,
                    f"In round {game.round}, {player.label} also plays on line {first.line}, "
                    "against someone else. Both games count.",
                    "Check the names and the rounds of the two games.",
                )


def _read_round(record: Record, log: ProblemLog) -> int:
    """3.12 is round 3, board 12."""
    written = record.tag("round")
    if number := _ROUND.match(written):
        return 0 if written.startswith("?") else int(number[1])
    if written:
        log.warn(
            record.line_of("round"),
            f"The round {quoted(written)} is not a number, and is taken as unknown.",
            "Write the round as 3, or with its board as 3.12.",
        )
    return 0


def _match(record: Record) -> str | None:
    # Colours alternate from board to board, so the teams are put in a fixed order.
    teams = sorted((record.tag("whiteteam"), record.tag("blackteam")))
    return " - ".join(teams) if all(teams) else None


def _is_chess(record: Record, label: str, log: ProblemLog) -> bool:
    variant = record.tag("variant")
    if variant.lower() in _USUAL_CHESS:
        return True
    log.warn(
        record.line_of("variant"),
        f"The variant {quoted(variant)} is not rated, so {label} does not count.",
        "If it was ordinary chess, remove the Variant tag.",
    )
    return False


def _read_dates(records: list[Record], log: ProblemLog) -> list[tuple[date, ...]]:
    """Each game's date, by every order of day and month that fits all the games."""
    written = [record.tag("date", "utcdate") for record in records]
    readings = {text: date_readings(text) for text in dict.fromkeys(written)}
    known = [by_order for by_order in readings.values() if by_order]
    fitting = [order for order in ORDERS if all(order in by_order for by_order in known)]
    distinct: dict[tuple[date, ...], str] = {}
    for order in [order for order in fitting if order != "ydm"] or fitting:
        distinct.setdefault(tuple(by_order[order] for by_order in known), order)
    remedy = "Write it as 2025.03.01, or as ????.??.?? if it is unknown."
    for record, text in zip(records, written, strict=True):
        if not (readings[text] and distinct) and not is_left_open(text):
            cause = f"The date {quoted(text)} cannot be read, and is left out."
            log.warn(record.line_of("date"), cause, remedy)
    if len(distinct) > 1:
        log.warn(
            records[0].line_of("date"),
            "The games' dates can be read in several ways.",
            "The announced dates will settle it. Write dates as 2025.03.01.",
        )
    return [
        tuple(readings[text][order] for order in distinct.values() if readings[text])
        for text in written
    ]
