"""Weighs how likely it is that a written player is a member. It suggests, and never matches.

A weight is a sum of rough odds: each point doubles them, and 0 is an even chance.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

SHOWN = 3
LIKELY, WELL_AHEAD = 2, 3
NEAR_NAME = 80  # per cent alike, to be looked at
_NAMES_AT_ONCE = 500
_MOST_WORDS_REORDERED = 4


@dataclass(frozen=True)
class Member:
    member_code: str
    name: str
    birth_year: int | None
    club: str | None
    fide_id: int | None
    rating: int | None
    spellings: list[str]  # of the present and former names


@dataclass(frozen=True)
class Written:
    name_key: str
    birth_year: int | None
    rating: int | None
    fide_id: int | None
    members_by_id: Collection[str]
    links: Mapping[str, int]  # how often this spelling was linked to each member
    playing: Collection[str]  # the members matched in the same tournament
    clubs: Counter[str | None]  # and their clubs


@dataclass(frozen=True)
class Candidate:
    member_code: str
    name: str
    birth_year: int | None
    club: str | None
    rating: int | None
    name_distance: int  # letters to change
    weight: float
    evidence: list[str]
    may_link_everywhere: bool


class Register:
    def __init__(self, members: Mapping[str, Member], names: Collection[str]) -> None:
        """Looks up all the written `names` at once, which is much quicker than one by one."""
        self._members = members
        self._near: dict[str, list[str]] = {}
        # In both orders, since a slip in a first letter changes the order of the words.
        spelt = [
            (code, " ".join(words))
            for code, member in members.items()
            for spelling in member.spellings
            for words in (spelling.split(), spelling.split()[::-1])
        ]
        written, registered = sorted(names), [spelling for _, spelling in spelt]
        for first in range(0, len(written), _NAMES_AT_ONCE):
            batch = written[first : first + _NAMES_AT_ONCE]
            alike = process.cdist(batch, registered, scorer=fuzz.ratio, score_cutoff=NEAR_NAME)
            for name, row in zip(batch, alike, strict=True):
                self._near[name] = [spelt[place][0] for place in row.nonzero()[0]]

    def candidates(self, written: Written, likely_members: Sequence[str]) -> list[Candidate]:
        """The run's own suggestions, and any further member with a near name who is likely."""
        codes = sorted({*likely_members, *self._near[written.name_key]} & self._members.keys())
        weighed = (_weighed(written, self._members[code]) for code in codes)
        kept = (
            one
            for one in weighed
            if one.member_code in likely_members or (one.name_distance <= 2 and one.weight > 1)
        )
        ranked = sorted(kept, key=lambda one: (one.member_code not in written.links, -one.weight))
        return ranked[:SHOWN]


def is_clear(candidates: Sequence[Candidate]) -> bool:
    weights = [one.weight for one in candidates]
    return bool(weights) and all(
        weights[0] >= least for least in (LIKELY, *(other + WELL_AHEAD for other in weights[1:]))
    )


def _weighed(written: Written, member: Member) -> Candidate:
    distance, weight, words = min(
        (_compare_names(written.name_key, spelling) for spelling in member.spellings or [""]),
        key=lambda compared: -compared[1],
    )
    signs = [(weight, words), *_signs(written, member)]
    years = written.birth_year and member.birth_year and abs(written.birth_year - member.birth_year)
    return Candidate(
        member.member_code,
        member.name,
        member.birth_year,
        member.club,
        member.rating,
        distance,
        round(sum(weight for weight, _ in signs), 1),
        [words for _, words in signs],
        may_link_everywhere=(years or 0) <= 1 and not _has_other_fide_id(written, member),
    )


def _compare_names(written: str, registered: str) -> tuple[int, float, str]:
    """The distance, its weight, and the words for it."""
    words, others = written.split(), registered.split()
    orders = permutations(words) if len(words) <= _MOST_WORDS_REORDERED else [tuple(words)]
    distance = min(OSA.distance(" ".join(order), registered) for order in orders)
    if distance == 0:
        return 0, 4, "the same name"
    if distance == 1:
        return 1, 1.5, "1 letter apart"
    shorter, longer = sorted((words, others), key=lambda name: len("".join(name)))
    starts = [word for word in shorter if any(other.startswith(word) for other in longer)]
    if len(starts) == len(shorter) > 1 and set(shorter) & set(longer):
        return distance, 0.5, "the name in short"
    return distance, max(2.5 - 1.5 * distance, -4), f"{distance} letters apart"


def _has_other_fide_id(written: Written, member: Member) -> bool:
    return bool(written.fide_id and member.fide_id and written.fide_id != member.fide_id)


def _signs(written: Written, member: Member) -> Iterator[tuple[float, str]]:
    if links := written.links.get(member.member_code):
        yield 10, f"linked {'once' if links == 1 else f'{links} times'} before"
    if member.member_code in written.members_by_id:
        yield 4, "the member's code or FIDE id"
    elif _has_other_fide_id(written, member):
        yield -6, "another FIDE id"
    if written.birth_year and member.birth_year:
        if written.birth_year == member.birth_year:
            yield 4, "the same birth year"
        elif OSA.distance(str(written.birth_year), str(member.birth_year)) == 1 or (
            abs(written.birth_year - member.birth_year) == 1
        ):
            yield -1, "a birth year that may be a slip"
        else:
            yield -6, "another birth year"
    if written.rating and member.rating:
        gap = abs(written.rating - member.rating)
        yield max(3 - gap / 40, -5), f"a rating {gap} apart" if gap else "the same rating"
    if member.member_code in written.playing:
        yield -8, "already plays in the tournament"
    elif member.club and (mates := written.clubs[member.club]):
        yield min(mates, 2.5), f"{mates} of the club in the tournament"
