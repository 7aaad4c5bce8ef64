"""A home's invoices.toml: who is paid, into which account, and where the debtors live."""

import tomllib
from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
    model_validator,
)
from rapidfuzz import process
from stdnum import iban

from ratingcore.errors import RefusalError
from ratingcore.home import Home

# The lengths are those that a QR-bill holds.
MOST_NAME_LETTERS = 70
Line = Annotated[str, StringConstraints(min_length=1, max_length=MOST_NAME_LETTERS)]
Short = Annotated[str, StringConstraints(min_length=1, max_length=16)]
Town = Annotated[str, StringConstraints(min_length=1, max_length=35)]


class _Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True
    )


class Address(_Table):
    name: Line | None = None
    street: Line | None = None
    house_number: Short | None = None
    postcode: Short | None = None
    town: Town | None = None
    country: str = "CH"

    @field_validator("country")
    @classmethod
    def _is_a_country(cls, country: str) -> str:
        from qrbill.bill import Address as BillAddress

        try:
            return str(BillAddress.parse_country(country))
        except ValueError:
            raise ValueError("it is not a country's code, such as CH or LI") from None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        is_begun = self.street or self.house_number or self.postcode or self.town
        if is_begun and not (self.postcode and self.town):
            raise ValueError("an address needs both a postcode and a town")
        return self

    @property
    def lines(self) -> list[str]:
        lines = (
            (self.street, self.house_number),
            (self.postcode, self.town),
            (self.country if self.country != "CH" else None,),
        )
        return [" ".join(filter(None, line)) for line in lines if any(line)]


class Creditor(Address):
    name: Line
    postcode: Short
    town: Town


class Debtor(Address):
    language: Literal["de", "fr", "it", "en"] | None = None


class Settings(_Table):
    iban: str | None = None
    days_to_pay: int = Field(default=30, ge=0, le=365, strict=True)
    creditor: Creditor | None = None
    debtors: dict[str, Debtor] = {}  # by the director as announced, or by member code

    @field_validator("iban")
    @classmethod
    def _is_swiss(cls, account: str) -> str:
        if not iban.is_valid(account):
            raise ValueError(f"{account} is not an IBAN: its length or its check digits are wrong")
        if not iban.compact(account).startswith(("CH", "LI")):
            raise ValueError("a QR-bill needs an account in Switzerland or Liechtenstein")
        return iban.compact(account)

    @model_validator(mode="after")
    def _has_a_holder(self) -> Self:
        if self.iban and not self.creditor:
            raise ValueError("an iban needs a [creditor], with name, postcode and town")
        return self


def read_settings(home: Home) -> Settings:
    path = home.invoice_settings
    if not path.exists():
        return Settings()
    try:
        return Settings.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError as error:
        raise RefusalError(f"{path} is not in UTF-8.\nSave it in that encoding.") from error
    except tomllib.TOMLDecodeError as error:
        raise RefusalError(f"{path} is not TOML: {error}.\nMend that line.") from error
    except ValidationError as error:
        faults = "\n".join(f"  {_fault(each)}" for each in error.errors())
        raise RefusalError(f"{path} cannot be used, so no invoice is written:\n{faults}") from error


def _fault(error: Any) -> str:
    where = ".".join(map(str, error["loc"]))
    if error["type"] == "missing":
        return f"{where} is missing."
    if error["type"] == "extra_forbidden":
        *table, key = error["loc"]
        if table and key in Settings.model_fields:
            return f"{where} is not a key. Put {key} above the first [heading]."
        keys = (Settings, Creditor, Debtor)[len(table)].model_fields
        near = process.extractOne(key, list(keys), score_cutoff=70)
        remedy = f"Did you mean {near[0]}?" if near else f"There are {', '.join(keys)}."
        return f"{where} is not a key. {remedy}"
    return f"{where}{': ' * bool(where)}{error['msg'].removeprefix('Value error, ')}."
