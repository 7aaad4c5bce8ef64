"""What the web office keeps in SQLite. No list depends on any of it."""

import uuid
from datetime import datetime
from pathlib import Path
from typing import ClassVar, TypeAlias

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Field

ORGANISER, MEMBER, OFFICE = "organiser", "member", "office"

Text: TypeAlias = "Field[str, str]"
OptionalText: TypeAlias = "Field[str | None, str | None]"
Moment: TypeAlias = "Field[datetime, datetime]"


class Account(AbstractBaseUser):
    """It is never deleted or renamed, since receipts name it."""

    username: Text = models.CharField(max_length=60, unique=True)  # in lower case
    full_name: Text = models.CharField(max_length=100, blank=True)
    email: Text = models.EmailField(blank=True)
    role: Text = models.CharField(max_length=20)
    # With one, an organiser can act as that member too.
    member_code: Text = models.CharField(max_length=100, blank=True)
    is_active: "Field[bool, bool]" = models.BooleanField(default=True)

    objects: ClassVar[BaseUserManager["Account"]] = BaseUserManager()
    USERNAME_FIELD = "username"

    @property
    def is_office(self) -> bool:
        return self.role == OFFICE

    @property
    def roles(self) -> set[str]:
        return {self.role, MEMBER} if self.member_code else {self.role}


class Receipt(models.Model):
    """An index of the receipts in the journal and the inbox. Each start fills its gaps."""

    receipt_id: Text = models.CharField(max_length=40, primary_key=True)
    key: Text = models.CharField(max_length=20, db_index=True)  # the same if a form is sent twice
    sent_by: Text = models.CharField(max_length=60)
    sent_at: Moment = models.DateTimeField()
    kind: Text = models.CharField(max_length=20, db_index=True)
    tournament_id: OptionalText = models.TextField(null=True, db_index=True)
    details = models.JSONField()
    files = models.JSONField()

    class Meta:
        ordering = ("receipt_id",)

    @property
    def number(self) -> int:
        return int(self.receipt_id.partition("-")[0])


class Event(models.Model):
    """A line of the log of who did what."""

    at: Moment = models.DateTimeField(db_index=True)
    username: Text = models.CharField(max_length=60)
    action: Text = models.CharField(max_length=20)
    subject: Text = models.TextField()
    receipt: "Field[Receipt | None, Receipt | None]" = models.ForeignKey(
        Receipt, models.CASCADE, null=True
    )


class Trial(models.Model):
    """A file whose outcome is shown before it is sent."""

    key: "Field[uuid.UUID, uuid.UUID]" = models.UUIDField(primary_key=True, default=uuid.uuid4)
    account: "Field[Account, Account]" = models.ForeignKey(Account, models.CASCADE)
    made_at: Moment = models.DateTimeField()
    kind: Text = models.CharField(max_length=20)
    tournament_id: OptionalText = models.TextField(null=True)
    file_name: Text = models.TextField()
    details = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    outcome = models.JSONField(null=True, encoder=DjangoJSONEncoder)

    @property
    def file(self) -> Path:
        return Path(settings.HOME.web_office, "unsent", self.key.hex, self.file_name)
