"""One player's score card: a row for each round, with the opponent and the player's own score."""

import re
from collections.abc import Sequence

from ratingcore.intake import dates
from ratingcore.intake.game_rows import Game
from ratingcore.intake.participants import Participant
from ratingcore.intake.printed.cells import plain
from ratingcore.intake.printed.players import columns_by_role, number_in, read_player
from ratingcore.intake.printed.rows import BLACK_SIGN, WHITE_SIGN, Row
from ratingcore.intake.printed.understood import Understood, turned, warn_of_no_result
from ratingcore.intake.printed.words import role_of
from ratingcore.intake.problem_log import ProblemLog, quoted
from ratingcore.intake.result_spellings import read_result
from ratingcore.intake.submission import CARD_HOLDER, Shape
from ratingcore.intake.tables.words import folded, vocabulary

_COLOURS = vocabulary(
    {"white": "w weiss blanc blancs bianco", "black": "s n schwarz noir noirs nero"}
)
_SCORES = {
    word: result
    for result, words in {
        "1-0": "1 win won sieg gewonnen gain gagné victoire vinta vittoria",
        "0-1": "0 loss lost niederlage verloren perte perdu défaite persa sconfitta",
        "1/2-1/2": "½ = draw remis unentschieden nulle nul patta",
        "+/-": "+ 1k 1f -1k",
        "-/+": "- 0k 0f -0k",
    }.items()
    for word in words.split()
}
_COLOUR_BEFORE_SCORE = re.compile(rf"([{WHITE_SIGN}{BLACK_SIGN}]|[wbsn](?![a-z])) ?(.*)")


def is_card_header(header: Row) -> bool:
    roles = columns_by_role(header)
    opponents = roles.get("opponent") or roles.get("name") or []
    has_score = "result" in roles or ("opponent" in roles and "points" in roles)
    return "round" in roles and len(opponents) == 1 and has_score and "white" not in roles


def read_score_card(rows: Sequence[Row], log: ProblemLog) -> Understood | None:
    place = next((place for place, row in enumerate(rows) if is_card_header(row)), None)
    if place is None:
        return None
    header = rows[place]
    columns = {role: found[0] for role, found in columns_by_role(header).items()}
    columns["name"] = columns.get("opponent", columns.get("name", 0))
    score = columns.get("result", columns.get("points", 0))
    below = [row for row in rows[place + 1 :] if row.table == header.table]
    below = [row for row in below if row[columns["round"]] and len(row.filled) > 1]
    width = max((len(row.cells) for row in below), default=0)
    told = [
        _colour_and_score(row, columns.get("colour"), header.span(score, width)) for row in below
    ]
    # b is Black beside w, and White beside n.
    letters = {colour for colour, _ in told}
    colours = _COLOURS | {"b": "white" if "n" in letters else "black" if "w" in letters else ""}
    holder = _holder(rows[:place], log)
    found = Understood(Shape.SCORE_CARD, [holder])
    rounds: list[int | None] = []
    for row, (letter, written) in zip(below, told, strict=True):
        opponent = read_player(row, columns, None, log)
        number = number_in(row[columns["round"]])
        rounds.append(number)
        if opponent.is_bye or (number is None and not re.search(r"\d", row[columns["round"]])):
            continue
        if not (opponent.name or opponent.code or opponent.fide_id):
            cause = f"Round {number} names no opponent, and is taken for a bye."
            log.warn(row.line, cause, "If it was a game, write the opponent's name.")
            continue
        found.players.append(opponent)
        colour = colours.get(letter)
        day = dates.read_date(row[columns.get("date")])[0]
        result = _result(written, colour)
        game = Game(
            row.line, number or 0, holder, opponent, result or "", dates=(day,) if day else ()
        )
        if number is None or rounds.count(number) > 2:
            cause = f"The round {quoted(row[columns['round']])} is no number, or keeps repeating."
            log.error(row.line, cause, "A score card has one player's rounds, each in a row.")
        elif written in ("", "*"):
            warn_of_no_result(game, log)
        elif result is None:
            log.error(
                row.line,
                f"In round {number}, the result {quoted(written)} does not say what the card's "
                "player scored.",
                "Write the player's own score: 1, ½ or 0, and + or - for a forfeit.",
            )
        else:
            found.add(turned(game) if colour == "black" else game, has_colours=bool(colour))
    return found


def _colour_and_score(row: Row, colour: int | None, score: range) -> tuple[str, str]:
    written, letter = plain(row.joined(score)), row[colour]
    if both := _COLOUR_BEFORE_SCORE.fullmatch(written):
        letter, written = letter or both[1], both[2]
    signs = {WHITE_SIGN: "white", BLACK_SIGN: "black"}
    return signs.get(letter) or folded(letter), written.replace(" ", "")


def _result(written: str, colour: str | None) -> str | None:
    """Black's 1-0 may be a win or a loss, as people write both."""
    whole = read_result(written)
    is_clear = whole == "1/2-1/2" or (colour == "white" and whole in _SCORES.values())
    return _SCORES.get(re.sub(r"[.,]0+$", "", written)) or (whole if is_clear else None)


def _holder(above: Sequence[Row], log: ProblemLog) -> Participant:
    """From lines such as "Name: Muster, Anna". With none, the announcement names the member."""
    said: dict[str, str] = {}
    for row in above:
        label, _, value = ": ".join(row.filled).replace("::", ":").partition(":")
        if (role := role_of(label)) in ("name", "first_name", "fide_id", "code", "birth"):
            said.setdefault(role, value.strip())
    columns = {role: column for column, role in enumerate(said)}
    return read_player(Row(None, tuple(said.values())), columns, CARD_HOLDER, log)
