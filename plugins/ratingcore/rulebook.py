"""Every number of the regulation, as it holds on a given day."""

import difflib
import json
import tomllib
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ratingcore.errors import RefusalError

_NEXT_LAYER = "\f"  # no TOML text holds a form feed

Count = Annotated[int, Field(ge=0, le=10_000)]
Positive = Annotated[int, Field(ge=1, le=10_000)]
Years = Annotated[int, Field(ge=0, le=200)]
Amount = Annotated[float, Field(ge=0, le=10_000)]
Share = Annotated[float, Field(ge=0, le=1)]


class Rules(BaseModel):
    """The values in force for one period. rulebook.toml says what each one means."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    first_rating_games: Positive
    max_performance_gain: Count
    max_performance_loss: Count
    min_first_rating: Count
    inactive_years: Years
    notice_days: Count
    foreign_notice_days: Count
    min_minutes_to_move_60: Count
    min_rated_share: Share
    recognised_software: list[str]
    recognised_lists: list[str]
    reporting_days: Count
    start_list_days: Count
    min_estimate_games: Positive
    max_estimate_passes: Positive
    fee_chf: Amount
    foreign_fee_chf: Amount
    foreign_fee_licensed_free_from: date
    missing_report_k_multiple: Count
    appeal_days: Count
    escalation_days: Count
    curve_scale: Positive
    min_win_gain: Amount
    k_developing: Positive
    k_master: Positive
    k_standard: Positive
    max_developing_peak: Count
    master_peak_above: Count
    junior_age: Years
    newcomer_games: Count
    newcomer_years: Years
    one_off_gain_share: Share
    one_off_gain_ceiling: Count
    one_off_gain_on: date
    suspect_shrink_share: Share
    suspect_mean_move: Amount
    suspect_player_move: Amount
    max_unsettled_share: Share
    suspect_register_changes: Positive
    suspect_register_share: Share


# The stored format that brought each later setting. Manifests of older ones are written without.
ADDED_IN_FORMAT = {"suspect_register_changes": 2, "suspect_register_share": 2}


@dataclass(frozen=True)
class Rulebook:
    """Each version of the rules with its first day, oldest first."""

    versions: tuple[tuple[date, Rules], ...]

    def on(self, day: date) -> Rules:
        return next(rules for since, rules in reversed(self.versions) if since <= day)


def laid_over(overrides: str, further: str) -> str:
    """Two rulebook texts as one, in which the second has the last word."""
    return overrides + _NEXT_LAYER + further


def parse_rulebook(overrides: str = "", file_name: str = "rulebook.toml") -> Rulebook:
    """The default rules, with the values of a TOML text laid over them."""
    defaults = files("ratingcore").joinpath("rulebook.toml").read_text("utf-8")
    changes: dict[date, dict[str, Any]] = {}
    for text in (defaults, *overrides.split(_NEXT_LAYER)):
        for since, values in sorted(_dated_values(text, file_name).items()):
            for day in {since, *changes}:
                if day >= since:
                    changes.setdefault(day, {}).update(values)
    versions = []
    in_force: dict[str, Any] = {}
    for since, values in sorted(changes.items()):
        in_force |= values
        versions.append((since, _validated(in_force, file_name)))
    return Rulebook(tuple(versions))


def recorded_rules(recorded: str) -> Rules:
    """The rules of a sealed period, from their JSON. A setting added since has its default."""
    return Rules.model_validate_json(json.dumps(_default_values() | json.loads(recorded)))


@cache
def _default_values() -> dict[str, Any]:
    return parse_rulebook().on(date.min).model_dump(mode="json")


def _dated_values(text: str, file_name: str) -> dict[date, dict[str, Any]]:
    try:
        values = tomllib.loads(text)
        amendments = dict(values.pop("from", {}))
        dated = {date.fromisoformat(day): dict(changed) for day, changed in amendments.items()}
    except (ValueError, TypeError) as error:
        raise RefusalError(
            f"{file_name} cannot be read: {error}.\nWrite one `name = value` a line, and dated "
            "values under a heading such as [from.2025-01-01]."
        ) from error
    return {date.min: values} | dated


def _validated(values: dict[str, Any], file_name: str) -> Rules:
    try:
        return Rules(**values)
    except ValidationError as error:
        causes = [_cause(str(found["loc"][0]), found["msg"]) for found in error.errors()]
        raise RefusalError("\n".join(f"{file_name}: {cause}" for cause in causes)) from error


def _cause(name: str, message: str) -> str:
    if name in Rules.model_fields:
        return f"{name}: {message}."
    nearest = difflib.get_close_matches(name, Rules.model_fields, n=1, cutoff=0)[0]
    return f"there is no setting {name}. Did you mean {nearest}?"
