"""Reads a rulebook: every number of a regulation, as it holds on a given day."""

import difflib
import json
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from ratingcore.errors import RefusalError
from ratingcore.rules import Amount as Amount
from ratingcore.rules import Count as Count
from ratingcore.rules import FideRules
from ratingcore.rules import Positive as Positive
from ratingcore.rules import Rules as Rules
from ratingcore.rules import Share as Share
from ratingcore.rules import Years as Years
from ratingcore.series import FSE, SERIES

PUBLIC = "public"  # the heading of privacy.py's settings
_NEXT_LAYER = "\f"  # no TOML text holds a form feed

R = TypeVar("R", bound=BaseModel)
Dated = dict[date, dict[str, Any]]

GATE_SETTINGS = ("suspect_", "max_unsettled_share")
# At the top of a rulebook these hold for every series, and all others for the Swiss one.
OFFICE_SETTINGS = (*GATE_SETTINGS, "appeal_days", "escalation_days")
# Under a series' heading, these name lists and are no rules.
LIST_SETTINGS = ("opening_list", "carry_over_list", "last_list")

# The stored format that brought each later setting. Manifests of older ones are written without.
ADDED_IN_FORMAT = {"suspect_register_changes": 2, "suspect_register_share": 2}


@dataclass(frozen=True)
class Rulebook(Generic[R]):
    """Each version of the rules with its first day, oldest first."""

    versions: tuple[tuple[date, R], ...]

    def on(self, day: date) -> R:
        return next(rules for since, rules in reversed(self.versions) if since <= day)


def laid_over(overrides: str, further: str) -> str:
    """Two rulebook texts as one, in which the second has the last word."""
    return overrides + _NEXT_LAYER + further


def parse_rulebook(overrides: str = "", file_name: str = "rulebook.toml") -> Rulebook[Rules]:
    """The default Swiss rules, with the values of a TOML text laid over them."""
    layers = [
        _dated(values, file_name)
        for table in read_layers(laid_over(_shipped("rulebook.toml"), overrides), file_name)
        for values in (top_settings(table), _own(table, FSE.name))
    ]
    return _layered(Rules, layers, file_name)


def parse_fide_rulebook(
    series: str, overrides: str = "", file_name: str = "rulebook.toml"
) -> Rulebook[FideRules]:
    (defaults,) = read_layers(_shipped("rulebooks/fide.toml"), file_name)
    layers = [
        _dated(values, file_name) for values in (top_settings(defaults), _own(defaults, series))
    ]
    for table in read_layers(laid_over(_shipped("rulebook.toml"), overrides), file_name):
        layers += [_of_the_office(_dated(top_settings(table), file_name))]
        layers += [_dated(_own(table, series), file_name)]
    return _layered(FideRules, layers, f"{file_name}, [{series}]")


def recorded_rules(recorded: str) -> Rules:
    """The rules of a sealed period, from their JSON. A setting added since has its default."""
    return _with_recorded(_default_rules(), recorded)


def recorded_fide_rules(series: str, recorded: str) -> FideRules:
    return _with_recorded(parse_fide_rulebook(series).on(date.min), recorded)


def _with_recorded(defaults: R, recorded: str) -> R:
    values = defaults.model_dump(mode="json") | json.loads(recorded)
    return defaults.model_validate_json(json.dumps(values))


def read_layers(text: str, file_name: str) -> Iterator[dict[str, Any]]:
    for layer in text.split(_NEXT_LAYER):
        try:
            table = tomllib.loads(layer)
            yield table | {name: dict(table.get(name, {})) for name in (*SERIES, PUBLIC)}
        except (ValueError, TypeError) as error:
            raise _unreadable(file_name, error) from error


@cache
def _default_rules() -> Rules:
    return parse_rulebook().on(date.min)


def _shipped(path: str) -> str:
    return files("ratingcore").joinpath(path).read_text("utf-8")


def top_settings(table: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in table.items() if name not in ("series", PUBLIC, *SERIES)}


def _own(table: dict[str, Any], series: str) -> dict[str, Any]:
    return {name: value for name, value in table[series].items() if name not in LIST_SETTINGS}


def _of_the_office(layer: Dated) -> Dated:
    return {
        since: {name: value for name, value in values.items() if name.startswith(OFFICE_SETTINGS)}
        for since, values in layer.items()
    }


def _dated(values: dict[str, Any], file_name: str) -> Dated:
    try:
        amendments = dict(values.pop("from", {}))
        dated = {date.fromisoformat(day): dict(changed) for day, changed in amendments.items()}
    except (ValueError, TypeError) as error:
        raise _unreadable(file_name, error) from error
    return {date.min: values} | dated


def _unreadable(file_name: str, error: Exception) -> RefusalError:
    return RefusalError(
        f"{file_name} cannot be read: {error}.\nWrite one `name = value` a line, and dated "
        "values under a heading such as [from.2025-01-01]."
    )


def _layered(model: type[R], layers: Iterable[Dated], where: str) -> Rulebook[R]:
    changes: Dated = {}
    for layer in layers:
        for since, values in sorted(layer.items()):
            for day in {since, *changes}:
                if day >= since:
                    changes.setdefault(day, {}).update(values)
    versions = []
    in_force: dict[str, Any] = {}
    for since, values in sorted(changes.items()):
        in_force |= values
        versions.append((since, _validated(model, in_force, where)))
    return Rulebook(tuple(versions))


def _validated(model: type[R], values: dict[str, Any], where: str) -> R:
    try:
        return model(**values)
    except ValidationError as error:
        causes = [
            _cause(model, str(found["loc"][0]), found["input"], found["msg"])
            for found in error.errors()
        ]
        raise RefusalError("\n".join(f"{where}: {cause}" for cause in causes)) from error


def _cause(model: type[BaseModel], name: str, value: object, message: str) -> str:
    if name in model.model_fields:
        return f"{name}: {message}."
    if name == "series":
        return "series must stand at the top, above the first heading."
    if name in LIST_SETTINGS or (model is Rules and name in FideRules.model_fields):
        return f"{name} belongs right under a series' heading, such as [fide]."
    is_heading = isinstance(value, dict)
    known = (
        [*SERIES, PUBLIC, "from"] if is_heading else [*model.model_fields, *LIST_SETTINGS, "series"]
    )
    nearest = difflib.get_close_matches(name, known, n=1, cutoff=0)[0]
    return f"there is no setting {name}. Did you mean {nearest}?"
