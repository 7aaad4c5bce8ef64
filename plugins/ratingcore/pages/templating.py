"""The one template environment. It escapes every value, and a missing one is an error."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from ratingcore.printable import harmless


def environment(*further_packages: str) -> Environment:
    templates = Environment(
        loader=ChoiceLoader(
            [PackageLoader(name) for name in ("ratingcore.pages", *further_packages)]
        ),
        autoescape=True,
        # Markup is a template's own output, whose values have been through here.
        finalize=lambda value: harmless(value, keep="\n\t") if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters["signed"] = lambda number, places=0: f"{number:+.{places}f}"
    return templates
