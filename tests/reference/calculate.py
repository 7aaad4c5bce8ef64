"""One backfill of a clean inbox, period by period, in the steps of docs/rules.md."""

from collections import Counter
from datetime import date
from decimal import Decimal
from pathlib import Path

from tests.reference.arithmetic import LOWEST_FIRST_RATING, game_hundredths, performance
from tests.reference.eligibility import (
    estimate_unrated,
    judge_side,
    loaded_ratings,
    recognised_ratings,
    rejection_reason,
)
from tests.reference.events import events_by_list, is_member, last_decision
from tests.reference.inbox import read_inbox
from tests.reference.periods import first_day, lists_between, publication_date, shift
from tests.reference.players import is_inactive, k_factor, opening_players

COLUMNS = {
    "fees": ("list_id", "tournament_id", "amount_chf"),
    "game_changes": (
        "list_id",
        "tournament_id",
        "round",
        "member_code",
        "opponent_rating",
        "k",
        "points",
    ),
    "game_verdicts": ("list_id", "tournament_id", "round", "member_code", "verdict"),
    "rating_history": ("list_id", "member_code", "rating", "k", "games"),
    "tournaments": ("list_id", "tournament_id", "status", "reason"),
}


def expected_tables(inbox: Path, through: str) -> dict[str, list[tuple]]:
    """The sorted rows of each table in COLUMNS, as text, with "" for null."""
    facts = read_inbox(inbox)
    events = events_by_list(facts)
    players = opening_players(facts)
    first_list = shift(facts.opening[0]["list_id"], 1) if facts.opening else min(events)

    tables = {name: [] for name in COLUMNS}
    waiting = facts.decisions
    for list_id in lists_between(first_list, through):
        due = [d for d in waiting if d["decided_on"] <= publication_date(list_id)]
        waiting = waiting[len(due) :]
        members = {c: p for c, p in players.items() if is_member(facts.members[c], list_id)}
        for name, *cells in compute_period(facts, list_id, members, events[list_id], due):
            tables[name].append((list_id, *("" if cell is None else str(cell) for cell in cells)))
    return {name: sorted(rows) for name, rows in tables.items()}


def compute_period(inbox, list_id, players, events, decisions):
    """Brings the players to the next list, and yields each row after its table's name."""
    reported = [event for event in events if event.sides]
    awaited = [event for event in events if not event.sides]
    open_period(inbox, list_id, players, decisions)

    accepted = []
    for event in reported:
        reason = rejection_reason(inbox, event, recognised_ratings(inbox, players, event))
        yield "tournaments", event.id, "rejected" if reason else "accepted", reason
        if reason is None:
            accepted.append(event)
            continue
        for side in event.sides:
            if code := side.person.member_code:
                yield "game_verdicts", event.id, side.round, code, "tournament_not_accepted"

    reinstate_returners(list_id, players, accepted)
    k = {code: k_factor(p, list_id) for code, p in players.items() if p.status == "listed"}
    ratings = {event.id: recognised_ratings(inbox, players, event) for event in accepted}
    estimates = estimate_unrated(players, accepted, ratings)

    hundredths = sanctions(inbox, k, awaited, decisions)
    games = Counter()
    for event in accepted:
        counted_sides = 0
        for side in event.sides:
            code = side.person.member_code
            if code is None:
                continue
            player = players[code]
            verdict, opponent_rating = judge_side(
                event, side, player, ratings[event.id][side.opponent], estimates.get(side.opponent)
            )
            yield "game_verdicts", event.id, side.round, code, verdict
            if verdict == "rated":
                change = game_hundredths(k[code], player.rating, opponent_rating, side.score)
                hundredths[code] += change
                points = f"{change / 100:.2f}"
                yield "game_changes", event.id, side.round, code, opponent_rating, k[code], points
            elif verdict == "qualifying":
                player.qualifying = player.qualifying.with_game(side.score, opponent_rating)
            else:
                continue
            counted_sides += 1
            games[code] += 1
            player.games += 1
            player.last_game = max(player.last_game, side.played_on)
        if amount_chf := fee_chf(inbox, event, counted_sides):
            yield "fees", event.id, f"{amount_chf:.2f}"

    for code, player in players.items():
        close_period(list_id, player, hundredths[code])
        if player.status == "listed":
            yield "rating_history", code, player.rating, k.get(code), games[code]


def open_period(inbox, list_id, players, decisions):
    """Step 1. A decision that does not fit the player's state lapses."""
    day = first_day(list_id)
    for decision in decisions:
        player = players.get(decision["member_code"])
        case = (decision["action"], player and player.status)
        if case == ("introduce", "unlisted"):  # Art. 3.5
            rating = max(int(decision["value"]), LOWEST_FIRST_RATING)
            player.enter(rating, day, may_be_newcomer=True)
        elif case == ("reinstate", "struck"):  # Art. 4.2
            player.enter(int(decision["value"]), day, may_be_newcomer=False)

    for code, player in players.items():
        if player.status == "unlisted":  # Art. 3.4
            fide, national = loaded_ratings(inbox, code, inbox.members[code]["fide_id"], day)
            if rating := fide or national:
                player.enter(max(rating, LOWEST_FIRST_RATING), day, may_be_newcomer=False)


def reinstate_returners(list_id, players, accepted_events):
    """Step 4 (Art. 4.2)."""
    for event in accepted_events:
        for side in event.played_sides:
            player = players.get(side.person.member_code)
            if player and player.status == "struck" and event.is_announced_for(side.person):
                player.enter(player.rating, first_day(list_id), may_be_newcomer=False)


def sanctions(inbox, k_of_listed, awaited_events, decisions):
    """Adjustments less deductions, in hundredths by member code (Art. 8)."""
    hundredths = Counter()
    for decision in decisions:
        sign = {"adjust": 1, "deduct": -1}.get(decision["action"])
        if sign and decision["member_code"] in k_of_listed:
            hundredths[decision["member_code"]] += sign * int(100 * Decimal(decision["value"]))

    # No list is due before the 8th, so the week for reporting is always over by then.
    for event in awaited_events:
        code = event.announcement["member_code"]
        ruling = last_decision(inbox, event.id, "accept", "exclude")
        is_excluded = ruling is not None and ruling["action"] == "exclude"
        is_lifted = is_excluded or last_decision(inbox, event.id, "waive") is not None
        if event.kind == "foreign" and code in k_of_listed and not is_lifted:
            hundredths[code] -= 3 * k_of_listed[code] * 100
    return hundredths


def close_period(list_id, player, hundredths):
    """The new or first rating of step 7, and the strike of step 8."""
    if player.status == "listed":
        rating = (100 * player.rating + hundredths + 50) // 100
        if is_inactive(player, list_id):
            player.status, player.rating = "struck", rating
        else:
            player.list_at(rating)
    elif player.status == "unlisted" and player.qualifying.games >= 7:  # Art. 3.1
        listed_since = first_day(shift(list_id, 1))
        player.enter(performance(player.qualifying), listed_since, may_be_newcomer=True)


def fee_chf(inbox, event, counted_sides):
    """Art. 7."""
    if event.kind != "foreign":
        return counted_sides
    if counted_sides == 0:
        return 0
    is_licensed = inbox.members[event.announcement["member_code"]]["licensed"] == "true"
    is_free = is_licensed and event.announcement["start_date"] >= date(2016, 1, 1)
    return 0 if is_free else 20
