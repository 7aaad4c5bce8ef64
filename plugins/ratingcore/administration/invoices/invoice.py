"""A list's items, gathered into one numbered invoice for each debtor."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from anyascii import anyascii

from ratingcore.administration.invoices.settings import Debtor, Settings
from ratingcore.publish.words import word

NUMBER_DIGITS = 6
Item = dict[str, Any]


@dataclass(frozen=True)
class Invoice:
    number: str
    list_id: str
    billed_to: str | None  # as in `fees`
    name: str
    debtor: Debtor
    language: str
    dated: date
    due_on: date
    items: tuple[Item, ...]
    iban: str | None

    @property
    def amount_chf(self) -> Decimal:
        """Below zero it is a credit note."""
        return sum((item["amount_chf"] for item in self.items), Decimal(0))

    @property
    def title(self) -> str:
        return word(self.language, "credit_note" if self.amount_chf < 0 else "invoice", self.number)

    @property
    def file_name(self) -> str:
        name = "-".join(re.findall("[a-z0-9]+", anyascii(self.name).lower()))
        return f"{self.number}-{name[:40]}".rstrip("-") + ".pdf"

    @property
    def lacks(self) -> str:
        """What keeps it from being posted as it is."""
        lacking = {
            "director": self.billed_to is None,
            "address": not self.debtor.town,
            "account": self.amount_chf > 0 and not self.iban,
        }
        return ", ".join(what for what, is_lacking in lacking.items() if is_lacking)


def gather(
    items: Iterable[Item], list_id: str, settings: Settings, language: str, dated: date
) -> list[Invoice]:
    parties: dict[str, list[Item]] = {}
    for item in items:
        # Tournaments with no director need not have the same one.
        parties.setdefault(item["billed_to"] or f"\n{item['tournament_id']}", []).append(item)
    numbers = debtor_numbers(parties)
    invoices = []
    for party, own in parties.items():
        debtor = settings.debtors.get(party, Debtor())
        own_language = debtor.language or language
        invoices.append(
            Invoice(
                number=f"{list_id}-{numbers[party]:0{NUMBER_DIGITS}}",
                list_id=list_id,
                billed_to=own[0]["billed_to"],
                name=debtor.name or _name(own, own_language),
                debtor=debtor,
                language=own_language,
                dated=dated,
                due_on=dated + timedelta(days=settings.days_to_pay),
                items=tuple(own),
                iban=settings.iban,
            )
        )
    return invoices


def debtor_numbers(parties: Iterable[str]) -> dict[str, int]:
    """From each party's own name, not by counting: a list's new edition may bill other parties."""
    taken: dict[int, str] = {}
    for party in sorted(parties):
        number = int(hashlib.sha256(party.encode()).hexdigest(), 16) % 10**NUMBER_DIGITS
        while number in taken:
            number = (number + 1) % 10**NUMBER_DIGITS
        taken[number] = party
    return {party: number for number, party in taken.items()}


def _name(items: list[Item], language: str) -> str:
    first = items[0]
    if any(item["is_player"] for item in items):
        # A suppressed member has no name here.
        return first["addressee"] or word(language, "member", first["billed_to"])
    tournament = first["tournament"] or first["tournament_id"]
    return first["billed_to"] or word(language, "director_of", tournament)
