"""A judged tournament as FIDE's server wants it, and what that would lack."""

from dataclasses import dataclass, replace
from typing import Any

from ratingcore.intake.trf.writer import TrfEvent, TrfGame, TrfPlayer
from ratingcore.warehouse import database
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.macros import name_words

HOST_FEDERATION = "SUI"  # unless the results file names another

_EVENT = """
    with stated as (
        select
            arg_max(arbiter, file_id) as arbiter, arg_max(city, file_id) as city,
            arg_max(federation, file_id) as federation
        from raw.files
        semi join (from staging.stg_reports where tournament_id = $id) using (file_id)
    )
    select
        announced.name, coalesce(announced.city, stated.city) as city, stated.federation,
        events.start_date, events.end_date, coalesce(announced.arbiter, stated.arbiter) as arbiter,
        announced.time_control, events.system
    from period.tournaments as events
    inner join staging.stg_tournaments as announced using (tournament_id)
    cross join stated
    where tournament_id = $id
"""

# FIDE's own spelling comes first, as its server compares the name with the id's.
_PLAYERS = """
    with known as (
        select
            players.participant_id, members.member_code, members.sex, members.birth_date,
            coalesce(
                nullif(concat_ws(', ', members.last_name, members.first_name), ''), written.name
            ) as name,
            coalesce(members.birth_year, written.birth_year) as birth_year,
            coalesce(
                members.fide_id,
                if(members.member_code is null, try_cast(players.rating_holder[6:] as bigint), null)
            ) as fide_id,
            if(ratings.rating_source = 'standard', null, ratings.rating) as rating
        from period.participants as players
        inner join period.ratings as ratings using (participant_id)
        inner join matching.entrants as entrants on players.participant_id = entrants.entrant_id
        inner join staging.stg_reports as reports using (report_id)
        inner join raw.entrants as written
            on entrants.entrant_id = written.entrant_id + reports.id_offset
        left join staging.stg_members as members on players.rating_holder = members.member_code
        where players.tournament_id = $id
    ),
    listed as (
        from raw.fide_players as players
        semi join known using (fide_id)
        inner join (select distinct file_id, list_id from staging.stg_fide_lists) using (file_id)
        qualify row_number() over (partition by fide_id order by list_id desc, file_id desc) = 1
    )
    select
        known.participant_id as key, known.member_code, coalesce(listed.name, known.name) as name,
        coalesce(known.sex, listed.sex) as sex, listed.title, known.rating, listed.federation,
        known.fide_id, known.birth_date, coalesce(known.birth_year, listed.birth_year) as birth_year
    from known left join listed using (fide_id) order by name, key
"""

_GAMES = """
    select
        round, played_on, white_id as white_key, black_id as black_key, result, is_to_be_rated
    from period.games
    where white_id in (select participant_id from period.participants where tournament_id = $id)
    order by round, played_on, game_id
"""

_HAS_COLOURS = """
    select bool_and(has_colours) from staging.stg_reports
    semi join working.games using (report_id) where tournament_id = $id
"""

# A second id for one person is hard to undo, so the officer should look at these first.
_NAMESAKES = f"""
    select list(distinct fide_id order by fide_id) from raw.fide_players
    where birth_year = $birth_year and {name_words("name")} = {name_words("$name")}
"""


@dataclass(frozen=True)
class Unidentified:
    """A player who needs a FIDE id."""

    name: str | None
    member_code: str | None
    birth_year: int | None
    namesakes: list[int]  # the ids on FIDE's list with that name and year of birth


@dataclass(frozen=True)
class FideEvent:
    event: TrfEvent
    without_id: list[Unidentified]
    lacks: list[str]


def fide_event(connection: Connection, tournament_id: str) -> FideEvent:
    """The tournament must be in the period that was judged last."""

    def rows(query: str) -> list[dict[str, Any]]:
        return database.records(connection, query, id=tournament_id)

    (header,), players = rows(_EVENT), rows(_PLAYERS)
    games = [TrfGame(**row) for row in rows(_GAMES)]
    has_colours = database.scalar(connection, _HAS_COLOURS, id=tournament_id)
    # Games with no date all have the last day.
    is_undated = (
        header["start_date"] < header["end_date"]
        and len({game.round for game in games}) > 1
        and {game.played_on for game in games} == {header["end_date"]}
    )
    event = TrfEvent(
        **header | {"federation": header["federation"] or HOST_FEDERATION},
        players=[
            TrfPlayer(**{n: v for n, v in row.items() if n != "member_code"}) for row in players
        ],
        games=[replace(game, played_on=None) for game in games] if is_undated else games,
    )
    without_id = [_unidentified(connection, row) for row in players if row["fide_id"] is None]
    unborn = [row["name"] for row in players if row["birth_year"] is None]
    lacks = {
        _of("a FIDE id", [player.name for player in without_id]): without_id,
        _of("a birth year", unborn): unborn,
        "the dates of the rounds": is_undated,
        "the true colours, which the results do not give": not has_colours,
        "the chief arbiter": not event.arbiter,
        "the city": not event.city,
    }
    return FideEvent(event, without_id, [what for what, is_lacking in lacks.items() if is_lacking])


def _unidentified(connection: Connection, player: dict[str, Any]) -> Unidentified:
    name, birth_year = player["name"], player["birth_year"]
    namesakes = None
    if name and birth_year:
        namesakes = database.scalar(connection, _NAMESAKES, name=name, birth_year=birth_year)
    return Unidentified(name, player["member_code"], birth_year, namesakes or [])


def _of(what: str, names: list[str | None], shown: int = 5) -> str:
    more = f" and {len(names) - shown:,} more" * (len(names) > shown)
    return f"{what} for {'; '.join(name or '?' for name in names[:shown])}{more}"
