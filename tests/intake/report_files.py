"""Writes small TRF and PGN files, by the formats' own descriptions."""

from hypothesis import strategies as st

HEADER = ("012 Olten Open", "042 2025/03/01", "052 2025/03/02")


def player_line(
    number, name, *rounds, rating="", ident="", birth="", points=None, title="", kind="001"
):
    """A round is written "12 w 1", or "" for a blank one."""
    if points is None:
        points = sum(1 if one[-1] in "1+WFU" else 0.5 * (one[-1] in "=DH") for one in rounds if one)
    details = f"{kind} {number:>4} m{title:>3} {name:<33} {rating:>4} SUI {ident:>11} {birth:<10}"
    if kind != "001":
        return details
    return f"{details} {points:4.1f} {number:>4}" + "".join(f"{one:>10}" for one in rounds)


def trf(*lines, header=HEADER):
    return "\r\n".join((*header, *lines)) + "\r\n"


def one_game_trf(first="2 w 1", second="1 b 0", *more, header=HEADER):
    players = player_line(1, "Alpha, Anna", first), player_line(2, "Beta, Bruno", second)
    return trf(*players, *more, header=header)


def round_dates(*dates):
    return "132".ljust(91) + "".join(f"{one:<10}" for one in dates)


def pgn_game(moves=None, **tags):
    """A tag that is None is left out."""
    tags = {
        "Event": "Olten Open",
        "Date": "2025.03.01",
        "Round": "1",
        "White": "Alpha, Anna",
        "Black": "Beta, Bruno",
        "Result": "1-0",
        **tags,
    }
    moves = f"1. e4 e5 2. Nf3 {tags['Result']}" if moves is None else moves
    lines = [f'[{name} "{value}"]' for name, value in tags.items() if value is not None]
    return "\n".join(lines) + f"\n\n{moves}\n\n"


def only_problem(submission):
    (problem,) = submission.problems
    return problem


def errors(submission):
    return [problem for problem in submission.problems if problem.severity == "error"]


NAMES = st.builds(
    "{}, {}".format,
    st.sampled_from(["Müller", "O'Brien", "de la Tour", "Đorđević", "Иванова", "Frei", "LI"]),
    st.sampled_from(["Anna", "René", "Jean-Luc", "Zoë M.", "Wei"]),
)


@st.composite
def damaged(draw, texts):
    """The text after a few cuts, copies and insertions."""
    text = draw(texts)
    debris = st.text(max_size=8) | st.text(' \t\r\n0123456789wb=+-[]{}()"/.', max_size=30)
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 2, 10, 100, 10_000]))
        text = text[:start] + draw(debris | st.just(text[start:end] * 2)) + text[end:]
    return text
