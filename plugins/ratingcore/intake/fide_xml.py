"""Streams the players of a FIDE list in XML."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import IO
from xml.parsers.expat import ExpatError

import polars as pl
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from ratingcore.intake import limits
from ratingcore.intake.limits import UnreadableError

MAX_XML_DEPTH = 10_000


def xml_batches(
    stream: IO[bytes], tags: Sequence[str], block_size: int, remedy: str
) -> Iterator[pl.DataFrame]:
    """Each player's line, and the text of these tags.

    Drives the guarded parser's expat directly, as building elements is far slower.
    """
    expat = DefusedXMLParser(forbid_dtd=True).parser
    schema = pl.Schema({"line": pl.Int32(), **dict.fromkeys(tags, pl.String())})
    wanted, blanks = frozenset(tags), repeat("")
    players: list[tuple[int | str, ...]] = []
    fields: dict[str, str] = {}
    text: list[str] = []
    line = count = depth = 0

    def close_element(tag: str) -> None:
        nonlocal line
        if tag in wanted:
            fields[tag] = "".join(text).strip()
            line = line or expat.CurrentLineNumber
        elif tag == "player":
            players.append((line, *map(fields.pop, tags, blanks)))
            line = 0
        text.clear()

    expat.StartElementHandler = expat.DefaultHandlerExpand = expat.CommentHandler = None
    expat.ProcessingInstructionHandler = None
    expat.CharacterDataHandler = text.append
    expat.EndElementHandler = close_element
    try:
        while block := stream.read(block_size):
            depth += block.count(b"<") - 2 * block.count(b"</") - block.count(b"/>")
            if depth > MAX_XML_DEPTH:
                raise UnreadableError("The XML is nested too deeply.", remedy)
            expat.Parse(block, False)
            if len(block) == block_size and not players:
                raise UnreadableError("The XML goes on with no player in it.", remedy)
            limits.require_row_count(count := count + len(players))
            yield pl.DataFrame(players, schema=schema, orient="row")
            players.clear()
        expat.Parse(b"", True)
        yield pl.DataFrame(players, schema=schema, orient="row")
    except DefusedXmlException:
        cause = "The XML declares a document type or entities, which FIDE's lists do not."
        raise UnreadableError(cause, remedy) from None
    except (ExpatError, LookupError, ValueError):
        cause = "The XML is damaged or cut off."
        raise UnreadableError(cause, remedy, expat.ErrorLineNumber) from None
