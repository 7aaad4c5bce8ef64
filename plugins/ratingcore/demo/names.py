"""Common names and real places, from which the demo makes up its people and clubs."""

import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    last_names: tuple[str, ...]
    male_names: tuple[str, ...]
    female_names: tuple[str, ...]
    places: tuple[str, ...]
    club_pattern: str
    championship: str
    # Where guests who speak it come from, and towns there that hold tournaments.
    neighbour: str
    towns_abroad: tuple[str, ...]


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


GERMAN = Language(
    last_names=_words(
        """Ackermann Aebi Ammann Amstutz Arnold Bachmann Baumann Baumgartner Berger Bieri Blaser
        Bosshard Brunner Bucher Bühler Burri Egger Egli Eichenberger Fankhauser Fässler Fischer
        Flückiger Frei Friedli Fuchs Furrer Gasser Gerber Gisler Graf Grob Gut Haas Häfliger Hess
        Hofer Hofmann Huber Hug Hunziker Imhof Jost Kägi Kälin Kaufmann Keller Koch Kuhn Küng Kunz
        Lehmann Leuenberger Lüthi Lüscher Marti Maurer Meier Moser Müller Näf Nussbaumer Odermatt
        Pfister Portmann Roth Röthlisberger Rüegg Ryser Schärer Schaub Schmid Schneider Schwab Senn
        Siegenthaler Sommer Stalder Staub Steiner Stettler Stucki Studer Suter Tanner Tobler Vogel
        Wagner Weber Wenger Widmer Wirz Wüthrich Wyss Zaugg Zbinden Zehnder Zimmermann Zürcher"""
    ),
    male_names=_words(
        """Adrian Andreas Beat Benjamin Bruno Christoph Daniel Dominik Elias Ernst Fabian Felix
        Florian Fritz Hans Heinz Jan Jonas Jürg Kaspar Kurt Leon Levin Linus Lukas Markus Matthias
        Michael Niklaus Nils Noah Patrick Peter Reto Rolf Roman Ruedi Samuel Silvan Stefan Thomas
        Tobias Ueli Urs Werner"""
    ),
    female_names=_words(
        """Anna Barbara Corinne Esther Franziska Heidi Katrin Lara Lena Mia Monika Nina Regula Ruth
        Sabine Seraina Ursula Verena"""
    ),
    places=_words(
        """Aarau Altdorf Appenzell Arbon Baden Basel Bern Brig Brugg Bülach Burgdorf Chur Davos
        Einsiedeln Frauenfeld Glarus Grenchen Herisau Horgen Interlaken Kreuzlingen Langenthal
        Lenzburg Liestal Luzern Olten Rapperswil Rheinfelden Sarnen Schaffhausen Schwyz Solothurn
        Spiez Stans Sursee Thun Uster Winterthur Zug Zürich"""
    ),
    club_pattern="Turmfalken {place}",
    championship="Klubmeisterschaft",
    neighbour="GER",
    towns_abroad=_words("Bamberg Dresden Heidelberg Konstanz Lübeck Passau Trier Ulm"),
)

FRENCH = Language(
    last_names=_words(
        """Aubert Berset Besson Blanc Bonvin Bovet Chappuis Chevalley Cornu Crettenand Cuendet
        Dubois Ducret Duvoisin Favre Fournier Gaillard Girard Golay Grandjean Huguenin Jaccard
        Jeanneret Magnin Maillard Mercier Meylan Monnier Morel Pache Pasquier Perrenoud Perret
        Piguet Pittet Progin Rey Reymond Rochat Rossier Roulin Savary Thévenaz Tissot Vuille"""
    ),
    male_names=_words(
        """Alain Antoine Baptiste Cédric Didier Émile Étienne François Gaël Gilles Hugo Jacques
        Julien Laurent Loïc Mathis Maxime Olivier Pascal Philippe Quentin Rémy Théo Thierry Yves"""
    ),
    female_names=_words("Amélie Aurélie Céline Chloé Élodie Hélène Inès Léa Manon Maude Sylvie"),
    places=_words(
        """Bulle Delémont Fribourg Genève Lausanne Martigny Monthey Montreux Morges Neuchâtel Nyon
        Porrentruy Sion Vevey Yverdon"""
    ),
    club_pattern="Le Fou Blanc {place}",
    championship="Championnat interne",
    neighbour="FRA",
    towns_abroad=_words("Annecy Avignon Belfort Colmar Dijon Grenoble Metz Nancy"),
)

ITALIAN = Language(
    last_names=_words(
        """Albertini Beretta Bernasconi Bianchi Bottani Canonica Cattaneo Cavadini Colombo Conti
        Crivelli Ferrari Fontana Galli Gianella Lepori Lurati Moretti Ortelli Pedrazzini Pellegrini
        Quadri Rezzonico Rossi Rusconi Sala Soldati Valsangiacomo Vanoni Zanetti"""
    ),
    male_names=_words(
        """Alessio Carlo Claudio Dario Davide Enrico Fabio Flavio Giorgio Lorenzo Marco Matteo Mauro
        Nicolò Paolo Renzo Sergio Tiziano"""
    ),
    female_names=_words("Alessia Chiara Elena Federica Giulia Ilaria Paola Sofia"),
    places=_words("Ascona Bellinzona Locarno Lugano Mendrisio"),
    club_pattern="Alfiere Nero {place}",
    championship="Campionato sociale",
    neighbour="ITA",
    towns_abroad=_words("Bergamo Como Cremona Mantova Padova Trento Varese Verona"),
)

LANGUAGES = (GERMAN, FRENCH, ITALIAN)


def to_ascii(text: str) -> str:
    """As pairing programs spell names: Mueller for Müller, and Gael for Gaël."""
    spelled_out = text.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")
    return unicodedata.normalize("NFKD", spelled_out).encode("ascii", "ignore").decode()
