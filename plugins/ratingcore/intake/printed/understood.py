"""What the reader of a shape returns."""

from dataclasses import dataclass, field, replace

from ratingcore.intake.game_rows import Game
from ratingcore.intake.participants import Participant, name_key
from ratingcore.intake.problem_log import ProblemLog
from ratingcore.intake.result_spellings import turned_round
from ratingcore.intake.submission import FORFEIT_RESULTS, Shape


@dataclass
class Understood:
    shape: Shape
    players: list[Participant]
    games: list[Game] = field(default_factory=list)
    has_colours: bool = True

    def add(self, game: Game, *, has_colours: bool) -> None:
        """With no colours, the names' order decides, so that every export gives the same game."""
        if not has_colours:
            self.has_colours &= game.result in FORFEIT_RESULTS
            if name_key(game.white.name or "") > name_key(game.black.name or ""):
                game = turned(game)
        self.games.append(game)


def turned(game: Game) -> Game:
    return replace(game, white=game.black, black=game.white, result=turned_round(game.result))


def warn_of_no_result(game: Game, log: ProblemLog) -> None:
    log.warn(
        game.line,
        f"In round {game.round}, the game of {game.white.label} and {game.black.label} has no "
        "result yet, and is left out.",
        "Send the file again once it is finished.",
    )
