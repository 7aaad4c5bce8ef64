"""Finds a game that was exported twice, though its tags were changed in between."""

from dataclasses import dataclass, field

from ratingcore.intake.game_rows import Game
from ratingcore.intake.participants import Participant, name_key
from ratingcore.intake.pgn.records import Record

# Two players may repeat a short draw, but a game of 20 moves is known by them alone.
_TELLING_HALF_MOVES = 40

Entry = tuple[Game, Record]


@dataclass
class Earlier:
    """The games so far, by their players and colours."""

    _by_round: dict[object, Entry] = field(default_factory=dict)
    _by_moves: dict[object, Entry] = field(default_factory=dict)

    def add(self, game: Game, record: Record) -> None:
        pair = _pair(game)
        if game.round:
            self._by_round.setdefault((pair, game.round), (game, record))
        if record.moves:
            self._by_moves[pair, record.moves] = (game, record)

    def original_of(self, game: Game, record: Record) -> Game | None:
        """The game that this one copies. Only if all their moves agree may the results differ."""
        pair = _pair(game)
        if twin := self._by_moves.get((pair, record.moves)):
            is_telling = len(record.moves) >= _TELLING_HALF_MOVES
            lacks_round = not (game.round and twin[0].round)
            if _is_same_round(twin, (game, record)) or (is_telling and lacks_round):
                return twin[0]
        if first := self._first_of_round(game, record):
            shorter, longer = sorted((first[1].moves, record.moves), key=len)
            is_same_event = first[1].tag("event") == record.tag("event")
            if first[0].result == game.result and is_same_event:
                return first[0] if longer[: len(shorter)] == shorter else None
        return None

    def on_another_day(self, game: Game, record: Record) -> Game | None:
        first = self._first_of_round(game, record)
        return first[0] if first and first[0].dates != game.dates else None

    def _first_of_round(self, game: Game, record: Record) -> Entry | None:
        first = self._by_round.get((_pair(game), game.round))
        return first if first and _is_same_round(first, (game, record)) else None


def _pair(game: Game) -> tuple[int | str, int | str]:
    def who(player: Participant) -> int | str:
        return player.fide_id or name_key(player.name or "")

    return who(game.white), who(game.black)


def _is_same_round(one: Entry, other: Entry) -> bool:
    """1 and 1.3 are, but 1.1 and 1.3 may be two games of a knockout match."""
    parts = {record.tag("round").partition(".")[2].strip("?") for _, record in (one, other)}
    return one[0].round == other[0].round != 0 and len(parts - {""}) < 2
