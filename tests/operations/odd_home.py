"""A home whose path has the signs that mean something in a URL, a template, a glob or a shell."""

from ratingcore.home import Home

ODD_NAME = """No. #1 a=b&c %20 %(x)s 100% {{ x }} {y} [a] * $x ~ @ 'q' "q" c:d;e Zürich 棋"""


def move_to_odd_home(office, name=ODD_NAME):
    office.home = Home(office.home.root.rename(office.home.root.with_name(name)))
