"""Who a draft lists, strikes and moves most, by name. No release keeps these rows."""

from dataclasses import asdict

from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.publish.release import Release
from ratingcore.warehouse import database, durable
from ratingcore.warehouse.database import Connection, Excerpt

_PLAYER = "list_id, member_code, concat_ws(', ', last_name, first_name) as name"

_QUERIES = {
    "Largest moves": f"""
        select {_PLAYER}, previous_rating, rating, rating - previous_rating as change
        from (
            from {{0}}.rating_history where list_id > $after and rating != previous_rating
            order by abs(rating - previous_rating) desc, list_id, member_code limit 10
        )
        inner join {{0}}.players using (member_code) order by abs(change) desc, list_id, member_code
    """,
    "Entries": f"""
        select {_PLAYER}, points::integer as rating, article
        from {{0}}.rating_ledger inner join {{0}}.players using (member_code)
        where list_id > $after and kind in ('entry', 'reinstatement')
        order by list_id desc, points desc, member_code
    """,
    "Strikes": f"""
        select {_PLAYER}, -points::integer as last_rating, article
        from {{0}}.rating_ledger inner join {{0}}.players using (member_code)
        where list_id > $after and kind = 'struck' order by list_id desc, points, member_code
    """,
    "Corrections, deductions and adjustments": f"""
        select {_PLAYER}, kind, points, article, decision_id
        from {{0}}.rating_ledger inner join {{0}}.players using (member_code)
        where list_id > $after and kind in ('correction', 'deduction', 'adjustment', 'official')
        order by list_id desc, abs(points) desc, member_code
    """,
}

REGISTER = "Changes to the register"

_REGISTER_CHANGES = """
    select member_code, field, old_value, new_value, path as file
    from reconciliation.register_changes inner join raw.files using (file_id)
    order by old_value is null, member_code, field
"""


def difference(connection: Connection, catalog: str, after: str, shown: int) -> dict[str, Excerpt]:
    return {
        title: database.excerpt(connection, query.format(catalog), shown, after=after)
        for title, query in _QUERIES.items()
    }


def titled(series: str, sections: dict[str, Excerpt]) -> dict[str, Excerpt]:
    """A further series' sections, under its name."""
    return {f"{title} ({series})": excerpt for title, excerpt in sections.items()}


def note_register_changes(home: Home, connection: Connection, run_id: str, shown: int) -> Excerpt:
    """Kept beside the reports, as a release must hold no birth date."""
    changes = database.excerpt(connection, _REGISTER_CHANGES, shown)
    durable.write_json(home.register_changes, {"run_id": run_id, **asdict(changes)})
    return changes


def draft_difference(home: Home, draft: Release, shown: int) -> dict[str, Excerpt]:
    path = home.releases / draft.release_id / release.DATABASE
    with database.connect(path, read_only=True) as connection:
        found: dict[str, Excerpt] = {}
        for name, part in draft.parts.items():
            if part.new_lists or not draft.adds_lists:
                # A new edition has the id of the list that is published.
                after = max(set(part.published_on) - set(part.new_lists), default="")
                own = difference(connection, draft.schema_of(name), after, shown)
                found |= own if name == draft.first_series else titled(name, own)
    if home.register_changes.exists():
        noted = durable.read_json(home.register_changes)
        if noted["run_id"] == draft.run_id:
            found[REGISTER] = Excerpt(noted["rows"][:shown], noted["total"])
    return found
