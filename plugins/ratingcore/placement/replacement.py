"""Which results stand when a tournament is reported more than once.

Each delivery is judged against what stands after those before it. So the first deliveries of all
tournaments are taken together, then the second ones, and so on.
"""

from dataclasses import dataclass, field

import polars as pl

CONFLICT = "conflicting_results"
WITHDRAWN = "withdrawn"
_NEVER = 2**31 - 1
_WHOLE = -1
_SIDES = ("white", "black")
_ROUND = ["tournament_id", "round"]
_PART = ["tournament_id", "part"]
_GAME = ["round", "white", "black", "result"]


@dataclass(frozen=True)
class Choice:
    # report_id, waits_because, is_outdated (later results made it moot), is_correction
    verdicts: pl.DataFrame
    replaced_rows: pl.DataFrame
    # Each report_id with games that stand, and each rival_id that says otherwise of them.
    # `is_rival_newer` if the current results had come before, and are only said again.
    current_reports: pl.DataFrame = field(default_factory=pl.DataFrame)


def choose(deliveries: pl.DataFrame, games: pl.DataFrame) -> Choice:
    """`games` need hold only those of the tournaments whose reports could disagree."""
    # Released callers do not know these two.
    absent = {"is_last_published", "may_correct_boards"} - set(deliveries.columns)
    deliveries = deliveries.with_columns(**dict.fromkeys(sorted(absent), False))
    reports = deliveries.with_columns(turn=pl.col("load_id").rank("dense").over("tournament_id"))
    games = games.join(reports, on="report_id").with_columns(
        # A league's report or a page of pairings replaces only the rounds and matches in it.
        part=pl.when("is_by_round").then("round").otherwise(_WHOLE),
        match=pl.when("is_by_round").then("match"),
        pairing=pl.concat_str(
            pl.min_horizontal("white", "black"), pl.max_horizontal("white", "black"), separator="\n"
        ),
    )
    misdated = _reason(reports.filter("is_mostly_outside", ~pl.col("is_trusted")), "dated_outside")
    current = waiting = games.clear()
    reasons, corrections = [misdated.clear()], [misdated.clear().select("report_id")]
    for _, arriving in games.sort("turn").group_by("turn", maintain_order=True):
        rivalry = _rivalry(arriving)
        contenders = arriving.join(rivalry, on="report_id", how="anti")
        replaced = _superseded(contenders, current)
        held = pl.concat([rivalry, _doubts(contenders, replaced)])
        reasons.append(held)
        held = pl.concat([held, misdated])

        accepted = arriving.join(held, on="report_id", how="anti")
        replaced = replaced.join(held, left_on="by", right_on="report_id", how="anti")
        corrections.append(_differing(replaced, accepted).select(report_id="by"))
        copies = _superseded(accepted, accepted).filter(pl.col("by") < pl.col("report_id"))
        current = pl.concat([_without(current, replaced), _without(accepted, copies)])
        waiting = pl.concat(
            [
                _without(waiting, _superseded(accepted, waiting)),
                arriving.join(held, on="report_id", how="semi"),
            ]
        )

    first_reasons = pl.concat([*reasons, misdated]).unique("report_id", keep="first")
    verdicts = reports.join(first_reasons, on="report_id", how="left").select(
        "report_id",
        "waits_because",
        is_outdated=(pl.col("waits_because") == WITHDRAWN).fill_null(False)
        | (pl.col("has_rivals") & ~_is_among(waiting)),
        is_correction=_is_among(pl.concat(corrections)),
    )
    sole = verdicts.filter(pl.col("waits_because").is_null(), ~_is_among(games))
    return Choice(
        verdicts,
        _without(games, current).select("row_id"),
        pl.concat([_disputed(games, current), sole.select("report_id")], how="diagonal"),
    )


def _disputed(games: pl.DataFrame, current: pl.DataFrame) -> pl.DataFrame:
    part = ["report_id", *_PART]
    said = (
        games.group_by(part)
        .agg(pl.col("load_id").first(), content=pl.struct(_GAME).hash().sum())
        .with_columns(first_said=pl.col("load_id").min().over(*_PART, "content"))
    )
    stands = said.join(current, on=part, how="semi")
    overruled = said.join(_without(games, current), on=part, how="semi")
    pairs = (
        pl.concat(
            one.join(other, on=key, suffix="_of_rival").drop("^part.*$")
            for one, other, key in (
                (stands, overruled, _PART),
                # A whole report is a rival of each round's page.
                (stands.filter(part=_WHOLE), overruled, ["tournament_id"]),
                (stands, overruled.filter(part=_WHOLE), ["tournament_id"]),
            )
        )
        .filter(pl.col("content") != pl.col("content_of_rival"))
        .group_by("report_id", rival_id="report_id_of_rival")
        .agg(is_rival_newer=(pl.col("first_said") < pl.col("first_said_of_rival")).any())
    )
    return stands.select("report_id").join(pairs, on="report_id", how="left").unique()


def _superseded(new: pl.DataFrame, old: pl.DataFrame) -> pl.DataFrame:
    """The old games that a new report would take the place of.

    That report is `by`, and its part is `by_part`. `is_board` if it corrects only that game.
    """
    named = new.rename({"report_id": "by"}).with_columns(by_part="part")
    wholes, rounds = named.filter(part=_WHOLE), named.filter(pl.col("part") != _WHOLE)
    matches = rounds.filter(pl.col("match").is_not_null())

    def those(games: pl.DataFrame, of: pl.DataFrame, *key: str) -> pl.DataFrame:
        return games.join(of.select("by", "by_part", *key).unique(), on=key)

    replaced = pl.concat(
        [
            those(old, wholes, "tournament_id"),
            those(old, rounds.filter(pl.col("match").is_null()), *_ROUND),
            those(old, matches, *_ROUND, "match"),
            # Where the old round named no matches, its games are told by their players.
            _sharing_a_player(old.filter(pl.col("match").is_null()), matches),
            # A grid has no rounds, so its games are told by their pairing.
            those(old.filter(part=_WHOLE, round=0), rounds, "tournament_id", "pairing"),
        ]
    )
    replaced = replaced.filter(pl.col("by") != pl.col("report_id")).unique(["by", "row_id"])
    return _narrowed_to_boards(replaced, rounds.filter("may_correct_boards"))


def _sharing_a_player(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    players = pl.concat(new.select("by", "by_part", *_ROUND, player=side) for side in _SIDES)
    return pl.concat(
        old.join(players, left_on=[*_ROUND, side], right_on=[*_ROUND, "player"]) for side in _SIDES
    )


def _narrowed_to_boards(replaced: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """A report with fewer games than stand in a round, all of them changed, corrects those boards.

    One that repeats some games and lacks others may be cut short, and is left to be doubted.
    """
    part = ["by", "by_part"]
    standing = replaced.select("by", *_GAME).unique().with_columns(is_repeated=True)
    players = pl.concat(replaced.select("by", "round", player=side) for side in _SIDES).unique()
    is_known = pl.any_horizontal(
        pl.struct("by", "round", player=side).is_in(players.to_struct().implode())
        for side in _SIDES
    )
    corrections = (
        new.join(standing, on=["by", *_GAME], how="left")
        .with_columns(is_board=pl.col("is_repeated").is_null() & is_known)
        .group_by(part)
        .agg(pl.col("is_board").all(), games=pl.len())
        .join(replaced.group_by(part).len(), on=part)
        .filter("is_board", pl.col("games") < pl.col("len"))
    )
    boards = _sharing_a_player(
        replaced.join(corrections, on=part, how="semi").drop(part).unique("row_id"),
        new.join(corrections, on=part, how="semi"),
    ).unique(["by", "row_id"])
    return pl.concat(
        [
            replaced.join(corrections, on=part, how="anti").with_columns(is_board=False),
            boards.join(replaced, on=["by", "row_id"], how="semi").with_columns(is_board=True),
        ]
    )


def _differing(superseded: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    return superseded.join(new, left_on=["by", *_GAME], right_on=["report_id", *_GAME], how="anti")


def _rivalry(arriving: pl.DataFrame) -> pl.DataFrame:
    """Reports of one load that disagree. The one that stays in the inbox longest prevails.

    Of two that stay equally long, the published one stands until the conflict is settled.
    """
    disputes = _differing(_superseded(arriving, arriving), arriving).select("report_id", "by")
    pairs = pl.concat([disputes, disputes.select(report_id="by", by="report_id")]).unique()
    stays = arriving.unique("report_id").select(
        "report_id",
        until=pl.col("removed_in_load").fill_null(_NEVER) + pl.col("is_last_published") / 2,
    )
    return (
        pairs.join(stays, on="report_id")
        .join(stays, left_on="by", right_on="report_id", suffix="_of_rival")
        .group_by("report_id")
        .agg(pl.col("until").first(), pl.col("until_of_rival").max())
        .filter(pl.col("until") <= pl.col("until_of_rival"))
        .select(
            "report_id",
            waits_because=pl.when(pl.col("until").floor() < pl.col("until_of_rival").floor())
            .then(pl.lit(WITHDRAWN))
            .otherwise(pl.lit(CONFLICT)),
        )
    )


def _doubts(new: pl.DataFrame, replaced: pl.DataFrame) -> pl.DataFrame:
    """Reports that would erase games or look like another tournament's, unless confirmed."""
    new = new.filter(~pl.col("is_trusted"))
    replaced = replaced.with_columns(report_id="by", part="by_part").join(
        new, on="report_id", how="semi"
    )
    sizes = pl.concat(
        rows.select("report_id", "part", "match", gain=pl.lit(gain))
        for rows, gain in ((new, 1), (replaced, -1))
    )
    names_matches = pl.col("match").is_not_null().all().over("report_id", "part")
    fewer = (
        sizes.group_by("report_id", "part", pl.when(names_matches).then("match"))
        .agg(pl.col("gain").sum())
        .filter(pl.col("gain") < 0)
    )
    kept = new.select("report_id", "pairing", is_kept=True).unique()
    strangers = (
        replaced.filter(~pl.col("is_board"))
        .join(kept, on=["report_id", "pairing"], how="left")
        .group_by("report_id")
        .agg(is_other=2 * pl.col("is_kept").count() < pl.len())
        .filter("is_other")
    )
    return pl.concat([_reason(fewer, "fewer_games"), _reason(strangers, "other_pairings")])


def _reason(reports: pl.DataFrame, reason: str) -> pl.DataFrame:
    return reports.select("report_id").unique().with_columns(waits_because=pl.lit(reason))


def _without(games: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    return games.join(others, on="row_id", how="anti")


def _is_among(rows: pl.DataFrame) -> pl.Expr:
    return pl.col("report_id").is_in(rows["report_id"].implode())
