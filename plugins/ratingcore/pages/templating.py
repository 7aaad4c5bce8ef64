"""The one template environment. It escapes every value, and a missing one is an error."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined


def environment() -> Environment:
    templates = Environment(
        loader=ChoiceLoader([PackageLoader("ratingcore.pages"), PackageLoader("ratingcore.site")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["signed"] = lambda number, places=0: f"{number:+.{places}f}"
    return templates
