"""What a home's rulebook says, under [public], of who is shown."""

from dataclasses import dataclass, fields

from ratingcore.errors import RefusalError
from ratingcore.rulebook import PUBLIC, read_layers


@dataclass(frozen=True)
class Privacy:
    # Whether a suppressed member has no row at all. None leaves it as the last release had it.
    omit_suppressed: bool | None = None
    # Whether members with games and no rating, and struck ones, have a page.
    show_unlisted: bool = False


def parse_privacy(overrides: str, file_name: str = "rulebook.toml") -> Privacy:
    given = {
        key: value
        for layer in read_layers(overrides, file_name)
        for key, value in layer[PUBLIC].items()
    }
    known = [field.name for field in fields(Privacy)]
    for name, value in given.items():
        if name not in known or not isinstance(value, bool):
            raise RefusalError(
                f"{file_name}, [{PUBLIC}]: {name} cannot be set so.\n"
                f"Set {' or '.join(known)} to true or false."
            )
    return Privacy(**given)
