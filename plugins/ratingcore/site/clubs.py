"""A page for each club of the latest list, fit for its notice board."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ratingcore.site.writer import Writer, file_name


def write_clubs(writer: Writer, players: Sequence[dict[str, Any]]) -> None:
    """`players` are from the top down."""
    members = defaultdict(list)
    for player in players:
        if player["club"]:
            members[player["club"]].append(player)
    clubs = [
        {
            "name": name,
            "players": _placed(own),
            "mean": round(sum(player["rating"] for player in own) / len(own)),
        }
        for name, own in sorted(members.items(), key=lambda club: club[0].casefold())
    ]
    writer.page("clubs.html", "clubs.html", clubs=clubs)
    for club in clubs:
        writer.page(f"clubs/{file_name(str(club['name']))}.html", "club.html", club=club)


def _placed(players: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """With the place in the club, which equal ratings share and the inactive do not have."""
    places: dict[int, int] = {}
    for place, player in enumerate((each for each in players if each["place"]), start=1):
        places.setdefault(player["place"], place)
    return [player | {"club_place": places.get(player["place"])} for player in players]
