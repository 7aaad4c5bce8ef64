"""The players whom a run could not match, each with the likeliest members and the evidence."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

import polars as pl

from ratingcore.administration.candidates import Candidate, Member, Register, Written, is_clear
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.warehouse import database, models, snapshot
from ratingcore.warehouse.database import Connection
from ratingcore.warehouse.macros import review_item_id

EVERYWHERE = "*"

_MEMBERS = """
    select
        members.member_code, concat_ws(', ', members.last_name, members.first_name) as name,
        members.birth_year, members.club, members.fide_id, standings.rating,
        coalesce(names.spellings, []) as spellings
    from staging.stg_members as members
    left join (
        select member_code, list(array_to_string(name_words, ' ')) as spellings
        from matching.member_names group by member_code
    ) as names using (member_code)
    left join (
        from {0}.sealed.standings where list_id = (select max(list_id) from {0}.sealed.periods)
    ) as standings using (member_code)
    where standings.merged_into is null
    order by member_code
"""

# Those of results that stand, less the doubts that a dismiss decision has closed.
_UNMATCHED = f"""
    with unmatched as (
        select
            entrants.tournament_id, entrants.name, entrants.name as subject, entrants.member_code,
            'doubtful_match' as kind, array_to_string(identities.name_words, ' ') as name_key,
            identities.birth_year, identities.fide_id, doubts.cause,
            coalesce(entrants.stated_national_rating, entrants.stated_fide_rating) as rating,
            coalesce(doubts.likely_members, []) as likely_members,
            identities.members_by_id, entrants.entrant_id
        from matching.entrants as entrants
        semi join working.current_reports using (report_id)
        inner join matching.identities as identities using (identity_id)
        left join matching.doubts as doubts using (entrant_id)
        where entrants.member_code is null and len(identities.name_words) > 0
    )
    select * exclude (kind, subject, member_code, entrant_id), {review_item_id()} as item_id
    from unmatched
    where item_id not in (
        select upper(value) from staging.stg_decisions
        where action = 'dismiss' and revoked_by is null
    )
    qualify row_number() over (partition by tournament_id, name_key order by entrant_id) = 1
    order by tournament_id, name
"""

_PLAYING = """
    select distinct tournament_id, member_code from matching.entrants
    semi join working.current_reports using (report_id)
    where member_code is not null and tournament_id in (select unnest($ids::varchar[]))
"""

_CONFIRMED = (
    "select array_to_string(name_words, ' '), member_code, links from matching.confirmed_spellings"
)


@dataclass(frozen=True)
class Doubt:
    """The fields are the keys of `review --format json`."""

    item_id: str
    tournament_id: str
    name: str
    birth_year: int | None
    rating: int | None
    cause: str
    candidates: list[Candidate]  # the likeliest first
    is_clear: bool  # the first is likely, and well ahead of the second
    name_key: str


def doubts_of(home: Home) -> list[Doubt]:
    """As of the last run, the clearest first."""
    remedy = "Run `ratingcore run --draft` first, or name another home with --home."
    if not snapshot.path_of(home):
        raise RefusalError(f"No run has matched players in {home.root} yet.\n{remedy}")
    with snapshot.reading(home) as connection:
        if not models.are_current(connection):
            raise RefusalError(f"No run of this version has matched players yet.\n{remedy}")
        return find_doubts(connection)


def find_doubts(connection: Connection, sealed_in: str = "warehouse") -> list[Doubt]:
    """`sealed_in` is the database that has the members' ratings."""
    unmatched = database.records(connection, _UNMATCHED)
    if not unmatched:
        return []
    registered = database.records(connection, _MEMBERS.format(sealed_in))
    members = {row["member_code"]: Member(**row) for row in registered}
    links: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for name_key, member_code, count in connection.execute(_CONFIRMED).fetchall():
        links[name_key][member_code] = count
    playing: defaultdict[str, set[str]] = defaultdict(set)
    ids = list({row["tournament_id"] for row in unmatched})
    for row in database.records(connection, _PLAYING, ids=ids):
        playing[row["tournament_id"]].add(row["member_code"])
    clubs = {
        tournament_id: Counter(members[code].club for code in codes if code in members)
        for tournament_id, codes in playing.items()
    }
    register = Register(members, {row["name_key"] for row in unmatched})

    def doubt(row: dict[str, Any]) -> Doubt:
        tournament_id = row["tournament_id"]
        written = Written(
            row["name_key"],
            row["birth_year"],
            row["rating"],
            row["fide_id"],
            row["members_by_id"],
            links[row["name_key"]],
            playing[tournament_id],
            clubs.get(tournament_id, Counter()),
        )
        candidates = register.candidates(written, row["likely_members"])
        return Doubt(
            row["item_id"],
            tournament_id,
            row["name"],
            row["birth_year"],
            row["rating"],
            row["cause"] or "has a name near a member's",
            candidates,
            is_clear(candidates),
            row["name_key"],
        )

    doubts = [found for found in map(doubt, unmatched) if found.candidates]
    return sorted(doubts, key=lambda found: (not found.is_clear, -found.candidates[0].weight))


def drafted_links(doubts: Sequence[Doubt], today: date, everywhere: bool = False) -> pl.DataFrame:
    """A decisions table with a row for each clear doubt."""
    members = defaultdict(set)
    for doubt in doubts:
        members[doubt.name_key].add(doubt.candidates[0].member_code if doubt.is_clear else None)
    rows: dict[str, tuple[str, ...]] = {}
    for doubt in (each for each in doubts if each.is_clear):
        first = doubt.candidates[0]
        has_rival = any(one.name_distance <= first.name_distance for one in doubt.candidates[1:])
        is_sole = len(members[doubt.name_key]) == 1 and not has_rival
        is_general = everywhere and is_sole and first.may_link_everywhere
        tournament_id = EVERYWHERE if is_general else doubt.tournament_id
        # The same link drafted twice has the same id, and so is one decision.
        about = f"{tournament_id}|{doubt.name_key}|{first.member_code}"
        decision_id = f"link-{hashlib.sha256(about.encode()).hexdigest()[:10]}"
        reason = f"{first.name}: {'; '.join(first.evidence)}"
        row = (
            decision_id,
            str(today),
            "link",
            first.member_code,
            tournament_id,
            doubt.name,
            reason,
        )
        rows.setdefault(decision_id, row)
    columns = (
        "decision_id",
        "decided_on",
        "action",
        "member_code",
        "tournament_id",
        "value",
        "reason",
    )
    return pl.DataFrame(list(rows.values()), dict.fromkeys(columns, pl.String), orient="row")
