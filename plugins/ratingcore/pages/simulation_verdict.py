"""A simulation's findings in words, the same on the terminal and in the report."""

from typing import Any

from ratingcore.pages.simulation_noise import PairedTest
from ratingcore.pages.simulation_settings import SettingChange
from ratingcore.text_table import counted

Rows = list[dict[str, Any]]

# By `rating_history.k_reason`
_KINDS = {
    "junior": "juniors",
    "newcomer": "newcomers",
    "adult": "adults with a low peak",
    "established": "established players",
    "master": "masters",
    "shown": "players with a K taken from a loaded list",
    None: "players who have just entered",
}


def group_name(k_reason: str | None, band: int | None) -> str:
    if band is not None:
        return f"players rated {band} to {band + 199}"
    return _KINDS.get(k_reason, str(k_reason))


def who_moves(last_list: str, on_both_lists: int, moved: Rows, groups: Rows) -> list[str]:
    if not last_list:
        return ["This series has no published list yet, so there is nothing to compare."]
    if not moved:
        return [f"Nobody gains or loses: every rating on list {last_list} stays as published."]
    gains = [row for row in moved if (row["difference"] or 0) > 0]
    losses = [row for row in moved if (row["difference"] or 0) < 0]
    same = on_both_lists - len(gains) - len(losses)
    sentences = [
        f"On list {last_list}, {_players(len(gains), 'gain')}, {_players(len(losses), 'lose')} "
        f"and {_players(same, 'stay')} the same."
    ]
    for rows, noun, verb, sign in ((gains, "gain", "gain", 1), (losses, "loss", "lose", -1)):
        if rows:
            sentences.append(_amounts(rows, noun) + _leading_groups(groups, verb, sign))
    for column, fate in (("simulated", "be missing from"), ("published", "be added to")):
        if number := sum(row[column] is None for row in moved):
            sentences.append(f"{counted(number, 'player')} would {fate} the list.")
    return sentences


def predictions(test: PairedTest) -> str:
    if not test.games:
        return "Predictions cannot be compared: no game is rated under both rulebooks."
    games = counted(test.games, "game")
    if not test.changed_games:
        return f"Predictions are exactly as good as before, over {games}."
    way = "falls" if test.difference < 0 else "rises"
    change = f"Over {games}, the prediction error (Brier score) {way} by {_figure(test.difference)}"
    if test.margin is None:
        return (
            f"It is too early to say whether predictions get better. {change}, but that rests on "
            "too few players to tell it from noise."
        )
    if abs(test.difference) <= test.margin:
        finding = "Predictions get neither better nor worse by more than noise."
    else:
        finding = f"Predictions get {'better' if way == 'falls' else 'worse'}, by more than noise."
    return f"{finding} {change}, and noise could account for {_figure(test.margin)}."


def reach(change: SettingChange) -> str:
    """On which lists a setting was other than published."""
    if not change.lists:
        return "no replayed list"
    first, last = change.lists[0], change.lists[-1]
    lists = f"list {first}" if first == last else f"{len(change.lists)} lists, {first} to {last}"
    if change.published == [change.present]:
        return lists
    return f"{lists}, published with {' and '.join(change.published)}"


def described(change: SettingChange) -> str:
    since = f" from {change.since}" if change.since else ""
    return (
        f"{change.name}: now {change.present}, tried {change.tried}{since}\n"
        f"  Applies to {change.applies_to}.\n  Changed on {reach(change)}."
    )


def _amounts(rows: Rows, noun: str) -> str:
    most = max(rows, key=lambda row: abs(row["difference"]))
    member = f"member {most['member_code']}"
    who = f"{most['name']} ({member})" if most["name"] else member
    points = counted(abs(most["difference"]), "point")
    if len(rows) == 1:
        return f"The {noun} is {points}, for {who}."
    mean = abs(sum(row["difference"] for row in rows)) / len(rows)
    return f"The mean {noun} is {mean:.1f} points, and the largest is {points}, for {who}."


def _leading_groups(groups: Rows, verb: str, sign: int) -> str:
    """The kind of player and the range of ratings whose mean moves furthest that way."""
    leaders = []
    for by in ("kind", "rating"):
        # One player is no group, and less than half a point shows on no list.
        fitting = [
            row
            for row in groups
            if row["by"] == by and row["players"] > 1 and sign * row["mean_difference"] >= 0.5
        ]
        if fitting:
            row = max(fitting, key=lambda row: sign * row["mean_difference"])
            leaders.append(f"{row['group']} ({row['mean_difference']:+.1f} on average)")
    return f" As a group, {' and '.join(leaders)} {verb} most." if leaders else ""


def _players(number: int, verb: str) -> str:
    if not number:
        return f"nobody {verb}s"
    return f"{counted(number, 'player')} {verb}{'s' * (number == 1)}"


def _figure(number: float) -> str:
    """Five places, like the Brier scores, or more where those would hide it."""
    places = next((n for n in range(5, 10) if abs(number) >= 10 ** (1 - n)), 10 if number else 5)
    return f"{abs(number):.{places}f}"
