"""The accounts of the demo's home. Their passwords are new at each start."""

import hashlib

from ratingcore.administration import records
from ratingcore.demo.home import ACCOUNT_PREFIX
from ratingcore.web import outbox
from ratingcore.web.accounts import with_new_password
from ratingcore.web.models import MEMBER, OFFICE, ORGANISER, Account
from ratingcore.web.settings import office

HANDED_OVER = 5


def demo_logins() -> dict[str, str]:
    """The organiser gets the latest tournaments, and the member is one who has been abroad."""
    rows = sorted(records.announcements(office().home, None), key=lambda row: row["start_date"])
    travellers = [row["member_code"] for row in rows if row["kind"] == "foreign"]
    details = {
        OFFICE: {},
        ORGANISER: {"full_name": "Turmfalken Olten"},
        **({MEMBER: {"member_code": travellers[-1]}} if travellers else {}),
    }
    logins = {
        ACCOUNT_PREFIX + role: with_new_password(ACCOUNT_PREFIX + role, role, **own)
        for role, own in details.items()
    }
    clerk = Account.objects.get(username=ACCOUNT_PREFIX + OFFICE)
    at_home = [row["tournament_id"] for row in rows if row["kind"] != "foreign"]
    for tournament_id in at_home[-HANDED_OVER:]:
        key = hashlib.sha256(tournament_id.encode()).hexdigest()[: outbox.KEY_LENGTH]
        owner = ACCOUNT_PREFIX + ORGANISER
        outbox.send(clerk, key, "assignment", None, tournament_id, owner=owner)
    return logins
