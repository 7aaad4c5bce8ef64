"""Writes the demo's federation as an inbox: the files that a rating office would be sent."""

import csv
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random

from ratingcore.demo.events import Tournament
from ratingcore.demo.fide_list import FLOOR, FideList, draw_fide_list, with_fide_ids
from ratingcore.demo.people import Person, Population, draw_population
from ratingcore.demo.seasons import Appeal, Decision, Seasons, play_all_speeds, play_seasons
from ratingcore.demo.trf import trf_text
from ratingcore.lists import RatingList

LISTS = 12
LISTS_WITH_ALL_SERIES = 6
UNSEEN_SHARE = 0.03
DEFAULT_SEED = 1889

Row = dict[str, str | int | date | None]


def write_inbox(inbox: Path, through: RatingList, seed: int = DEFAULT_SEED) -> None:
    """An opening list and the twelve periods after it. Equal arguments give equal bytes."""
    rng = Random(seed)
    opening = through.shifted(-LISTS)
    people = draw_population(rng, opening)
    seasons = play_seasons(rng, people, list(opening.shifted(1).through(through)))
    tables = _tables(rng, people, seasons, opening, through)
    tables["foreign_ratings"] = list(_fide_rating_rows(people))
    _write(inbox, tables, seasons)


def write_inbox_of_all_series(inbox: Path, through: RatingList, seed: int = DEFAULT_SEED) -> None:
    """A year of play at three speeds, after four opening lists and FIDE's list of their month."""
    rng = Random(seed)
    opening = through.shifted(-LISTS_WITH_ALL_SERIES)
    people = with_fide_ids(draw_population(rng, opening))
    seasons = play_all_speeds(rng, people, list(opening.shifted(1).through(through)))
    fide_list = draw_fide_list(rng, people, opening.shifted(1).period_start)
    tables = _tables(rng, people, seasons, opening, through)
    tables["opening_fide"] = list(_fide_opening_rows(rng, fide_list, opening))
    _write(inbox, tables, seasons)
    (inbox / f"players_list_{opening.id}.txt").write_bytes(fide_list.text().encode())


def _tables(
    rng: Random, people: Population, seasons: Seasons, opening: RatingList, through: RatingList
) -> defaultdict[str, list[Row]]:
    tables: defaultdict[str, list[Row]] = defaultdict(list)
    members = sorted(people.members, key=lambda person: person.member_code or "")
    tables["members"] = [_member_row(person) for person in members]
    tables["opening"] = [_opening_row(rng, p, opening) for p in members if p.opening_rating]
    tables["tournaments"] = [_announcement_row(t, through) for t in seasons.tournaments]
    tables["decisions"] = [_decision_row(n, d) for n, d in enumerate(seasons.decisions, start=1)]
    tables["appeals"] = [_appeal_row(n, a) for n, a in enumerate(seasons.appeals, start=1)]
    return tables


def _write(inbox: Path, tables: defaultdict[str, list[Row]], seasons: Seasons) -> None:
    (inbox / "results").mkdir(parents=True, exist_ok=True)
    for tournament in seasons.tournaments:
        if tournament.is_reported_as_trf:
            (inbox / "results" / f"{tournament.id}.trf").write_bytes(trf_text(tournament).encode())
        elif tournament.games:
            tables[f"results/{_results_file_stem(tournament)}"] += _result_rows(tournament)
    for name, rows in tables.items():
        if not rows:
            continue
        with (inbox / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)


def _member_row(person: Person) -> Row:
    return {
        "member_code": person.member_code,
        "last_name": person.last_name,
        "first_name": person.first_name,
        "birth_date": person.birth_date,
        "sex": person.sex,
        "club": person.club.name,
        "fide_id": person.fide_id,
        "licensed": str(person.is_licensed).lower(),
        "member_from": person.member_from,
    }


def _opening_row(rng: Random, person: Person, opening: RatingList) -> Row:
    # Juniors are near their best, and adults have often seen better days.
    decline = rng.expovariate(1 / (10 if person.is_junior_on(opening.period_end) else 60))
    return {
        "list_id": opening.id,
        "member_code": person.member_code,
        "rating": person.opening_rating,
        "peak": (person.opening_rating or 0) + round(decline),
        "last_game": person.last_game,
    }


def _fide_opening_rows(rng: Random, fide_list: FideList, opening: RatingList) -> Iterator[Row]:
    """The office's own figures. A few lack a game that FIDE has, which the first list books."""
    for person, ratings in fide_list.players.items():
        if not person.opening_rating:
            continue
        for series, rating in ratings.items():
            unseen = rng.randint(-12, 12) if rng.random() < UNSEEN_SHARE else 0
            yield {
                "series": series,
                "list_id": opening.id,
                "member_code": person.member_code,
                "rating": max(FLOOR, rating - unseen),
                "k": fide_list.k(person, rating),
                "last_game": person.last_game,
            }


def _fide_rating_rows(people: Population) -> Iterator[Row]:
    """Of members only: for a guest, the rating that the organiser states will do."""
    for person in people.members:
        if person.fide_rating:
            joined_in = RatingList.holding(person.member_from or people.opened_on)
            yield {
                "fide_id": person.fide_id,
                "source": "FIDE",
                "rating": person.fide_rating,
                "valid_from": joined_in.period_start,
            }


def _announcement_row(tournament: Tournament, through: RatingList) -> Row:
    reported_on = None
    if tournament.games:
        last_game = max(game.played_on for game in tournament.games)
        reported_on = last_game + timedelta(days=tournament.reporting_days)
    return {
        "tournament_id": tournament.id,
        "name": tournament.name,
        "kind": tournament.kind,
        "system": tournament.system,
        "software": tournament.software,
        "time_control": tournament.time_control,
        "fide_rules": str(tournament.is_by_fide_rules).lower(),
        "start_date": tournament.start_date,
        "end_date": tournament.end_date,
        "announced_on": tournament.start_date - timedelta(days=tournament.notice_days),
        "reported_on": reported_on and min(reported_on, through.publication_date),
        "director": tournament.director,
        "member_code": tournament.traveller.member_code if tournament.traveller else None,
        "rated_by": tournament.rated_by,
    }


def _results_file_stem(tournament: Tournament) -> str:
    if tournament.rated_by == "round":
        return tournament.id
    group = "abroad" if tournament.kind == "foreign" else "home"
    return f"{RatingList.holding(tournament.end_date).id}-{group}"


def _result_rows(tournament: Tournament) -> Iterator[Row]:
    for game in tournament.games:
        row: Row = {"tournament_id": tournament.id, "round": game.round, "date": game.played_on}
        if game.match:
            row["match"] = game.match
        for colour, person in (("white", game.white), ("black", game.black)):
            row[f"{colour}_code"] = person.member_code
            row[f"{colour}_name"] = person.name
            row[f"{colour}_fide_id"] = person.fide_id
            row[f"{colour}_fide_rating"] = person.fide_rating
            row[f"{colour}_national_rating"] = person.national_rating
        yield row | {"result": game.result}


def _decision_row(number: int, decision: Decision) -> Row:
    return {
        "decision_id": f"D{number}",
        "decided_on": decision.decided_on,
        "action": decision.action,
        "member_code": decision.member.member_code if decision.member else None,
        "tournament_id": decision.tournament.id if decision.tournament else None,
        "value": decision.value,
        "reason": decision.reason,
    }


def _appeal_row(number: int, appeal: Appeal) -> Row:
    return {
        "appeal_id": f"A{number}",
        "member_code": appeal.member.member_code,
        "list_id": appeal.against.id,
        "filed_on": appeal.filed_on,
        "decided_on": appeal.decided_on,
        "outcome": appeal.outcome,
    }
