"""What a notebook or another DAG needs. Each call imports its work as it runs, to start quickly."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ratingcore import clock
from ratingcore.errors import RefusalError
from ratingcore.home import Home
from ratingcore.lists import MonthlyList, RatingList
from ratingcore.progress import Progress, silently

if TYPE_CHECKING:
    import polars as pl

    from ratingcore.administration.announcing import Announcing
    from ratingcore.administration.compare.comparison import Comparison
    from ratingcore.administration.dry_run import DryRun
    from ratingcore.administration.fide_report import FideReport
    from ratingcore.administration.invoices import Invoice
    from ratingcore.administration.review import Doubt
    from ratingcore.administration.sending import Sending
    from ratingcore.administration.status import Status
    from ratingcore.erasure.erase import Erased
    from ratingcore.explanation.member import ExplainedRating
    from ratingcore.ingestion.receipts import Receipt
    from ratingcore.intake.check_report import CheckReport
    from ratingcore.intake.submission import Submission
    from ratingcore.publish.release import Release
    from ratingcore.rating.one_period import RatedGames
    from ratingcore.stages.load import Loaded
    from ratingcore.stages.rehearsal import Effect

ListName = RatingList | str


@dataclass(frozen=True)
class CheckedFile:
    report: "CheckReport"
    # For readable results and a home: who is matched and whether they would count, or why not known
    outlook: "DryRun | None" = None
    no_outlook_because: str | None = None
    parts: tuple["CheckedFile", ...] = ()  # of a ZIP, or a workbook with several tables


@dataclass(frozen=True)
class Office:
    """The work of one home. Whatever cannot be done raises a RefusalError with cause and remedy."""

    home: Home

    def lock(self) -> AbstractContextManager[None]:
        """Keeps other writers out between several calls. Each call takes it by itself too."""
        from ratingcore.stages import access

        return access.writing(self.home)

    def check(self, file: Path | str) -> CheckedFile:
        """Reads a file and tries it against the register and announcements. Nothing is stored."""
        return _check(Path(file), self.home)

    def try_announcing(self, table: Path | str) -> "Announcing":
        """Whether the one tournament of that table would count in each series, as announced."""
        from ratingcore.administration.announcing import try_announcing

        return try_announcing(self.home, Path(table), clock.now().date())

    def try_sending(self, file: Path | str, tournament_id: str) -> "Sending":
        """As `check`, for results that are to be handed in for that tournament."""
        from ratingcore.administration.sending import try_sending

        return try_sending(self.home, Path(file), tournament_id, clock.now().date())

    def rehearse(self, table: Path | str, progress: Progress = silently) -> "Effect":
        """What decisions, a register or any other table would change. Nothing is stored."""
        from ratingcore.stages.rehearsal import rehearse

        return rehearse(self.home, Path(table), clock.now().date(), progress)

    def hand_in(self, receipt: "Receipt", files: Mapping[str, Path]) -> "Receipt":
        """Puts files into the inbox, whole or not at all, with who sent them."""
        from ratingcore.ingestion.receipts import hand_in

        return hand_in(self.home, receipt, files)

    def load(self, inbox: Path | str | None = None, progress: Progress = silently) -> "Loaded":
        from ratingcore.stages.load import load

        if inbox and not Path(inbox).is_dir():
            raise RefusalError(f"There is no folder {inbox}.\nName the one that holds the files.")
        return load(self.home, Path(inbox) if inbox else None, progress)

    def draft(
        self,
        through: ListName | None = None,
        progress: Progress = silently,
        series: str | None = None,
    ) -> "Release | None":
        """An audited draft from what is loaded, by default of every list that is due.

        With a `series`, only that one gets new lists. None means that nothing is new.
        """
        from ratingcore.stages import pipeline, rate

        last = self.last_lists(through, series)
        for rating_list in last.values():
            rate.require_begun(rating_list, clock.now().date())
        return pipeline.make_draft(self.home, last, progress)

    def last_lists(
        self, through: ListName | None = None, series: str | None = None
    ) -> dict[str, RatingList]:
        """Where a run with these arguments would stop in each series."""
        from ratingcore.through import asked_for

        list_id = through.id if isinstance(through, RatingList) else through or None
        return asked_for(self.home.rulebook_text(), clock.now().date(), list_id, series)

    def publish(
        self, draft: "Release | str", acknowledge: str | None = None, approved_by: str | None = None
    ) -> "Release":
        """Publishes exactly that draft. One with findings needs a reason in `acknowledge`."""
        from ratingcore.stages.publish import publish

        draft_id = draft if isinstance(draft, str) else draft.release_id
        return publish(self.home, draft_id, acknowledge, approved_by)

    def supersede(
        self,
        reason: str,
        series: str | None = None,
        acknowledge: str | None = None,
        progress: Progress = silently,
        is_wanted: Callable[["Release"], bool] = lambda draft: True,
    ) -> "Release | None":
        """Publishes the latest list anew. None means that `is_wanted` said no to its draft."""
        from ratingcore.stages.supersede import supersede

        return supersede(self.home, reason, series, acknowledge, progress, is_wanted)

    def erase(self, member: str, progress: Progress = silently) -> "Erased":
        """Removes a person from all that the home has stored, for good. It does not ask."""
        from ratingcore.erasure.erase import erase

        return erase(self.home, member, progress)

    def discard(self, draft: "Release | str") -> None:
        """A draft that is not to be published. Previews wait for it no longer."""
        from ratingcore.stages.publish import discard

        discard(self.home, draft if isinstance(draft, str) else draft.release_id)

    def run(
        self,
        inbox: Path | str | None = None,
        through: ListName | None = None,
        acknowledge: str | None = None,
        progress: Progress = silently,
        series: str | None = None,
    ) -> "Release | None":
        """Loads, drafts and publishes. None means that nothing is new."""
        from ratingcore.stages.publish import require_ended

        for rating_list in self.last_lists(through, series).values():
            require_ended(rating_list, clock.now().date())
        with self.lock():
            self.load(inbox, progress)
            draft = self.draft(through, progress, series)
            return self.publish(draft, acknowledge) if draft else None

    def fide_report(
        self,
        tournaments: Sequence[str] = (),
        rating_list: ListName | None = None,
        series: str | None = None,
        load: bool = True,
    ) -> "FideReport":
        """Loads the inbox, and gives the TRF of each tournament that FIDE would rate."""
        from ratingcore.administration.fide_report import fide_report
        from ratingcore.stages.load import load_with_fide_lists

        if load:
            load_with_fide_lists(self.home)
        today = clock.now().date()
        return fide_report(self.home, today, tournaments, _list_id(rating_list), series)

    def export(
        self,
        rating_list: ListName,
        out: Path | str,
        export_format: str | None = None,
        series: str | None = None,
        *,
        club: str | None = None,
        category: str | None = None,
        top: int | None = None,
        language: str | None = None,
        draft: str | None = None,
    ) -> "pl.DataFrame":
        """Writes a list as the public may see it, by default as the file's extension says."""
        from ratingcore.publish.handout import export_list

        list_id, today = _list_id(rating_list), clock.now().date()
        return export_list(
            self.home,
            list_id,
            Path(out),
            today,
            export_format,
            series,
            club=club,
            category=category,
            top=top,
            language=language,
            draft_id=draft,
        )

    def invoices(
        self, rating_list: ListName, out: Path | str, language: str | None = None
    ) -> dict[str, "pl.DataFrame"]:
        """Writes a list's fees as a workbook, and returns its sheets."""
        from ratingcore.administration.invoices import write_invoice_workbook

        return write_invoice_workbook(self.home, _list(rating_list), Path(out), language)

    def invoice_letters(
        self, rating_list: ListName, folder: Path | str, language: str | None = None
    ) -> list["Invoice"]:
        """Writes a PDF for each debtor of a list."""
        from ratingcore.administration.invoices import write_invoices

        return write_invoices(self.home, _list(rating_list), Path(folder), language)

    def status(self, series: str | None = None) -> "Status":
        from ratingcore.administration.status import status_of

        return status_of(self.home, clock.now().date(), series)

    def review(self) -> list["Doubt"]:
        """The players whom the last run could not match, each with the likeliest members."""
        from ratingcore.administration.review import doubts_of

        return doubts_of(self.home)

    def table(self, name: str) -> "pl.DataFrame":
        """A published table or view, whole. Another series' is named as in `fide.lists`."""
        return self.sql("from query_table($name)", name=name)

    def sql(self, query: str, /, **parameters: Any) -> "pl.DataFrame":
        """A query on the published tables. It names its parameters as in `$code`."""
        import polars as pl

        from ratingcore.publish.reading import querying

        with querying(self.home) as connection:
            result = connection.sql(query, params=parameters or None)
            return pl.DataFrame(None if result is None else result.pl())

    def explain(
        self,
        member: str,
        rating_list: ListName | None = None,
        series: str | None = None,
        language: str = "en",
        draft: "Release | str | None" = None,
    ) -> "ExplainedRating":
        """Why a member, by code or name, has their rating on a list; by default the latest."""
        from ratingcore.explanation.member import explain_rating

        return explain_rating(
            self.home, member, _list_id(rating_list), series, language, _draft_id(draft)
        )

    def compare(
        self,
        file: Path | str | None = None,
        rating_list: ListName | None = None,
        series: str | None = None,
        draft: bool = False,
    ) -> "Comparison":
        """Who differs from a file's ratings, and why. With no file, loads FIDE's from the inbox."""
        from ratingcore.administration.compare.comparison import compare
        from ratingcore.stages.load import load_with_fide_lists

        if not file:
            load_with_fide_lists(self.home)
        path = Path(file) if file else None
        return compare(self.home, path, _list_id(rating_list), series, draft)


def open_home(path: Path | str | None = None) -> Office:
    """By default RATINGCORE_HOME, else ./ratingcore-home. The first load makes the folder."""
    return Office(Home.locate(path))


def check_file(file: Path | str) -> CheckedFile:
    """Reads a file with no home, and lists its problems."""
    return _check(Path(file), None)


def rate_games(
    games: "pl.DataFrame",
    players: "pl.DataFrame",
    rating_list: ListName | None = None,
    rulebook: str = "",
) -> "RatedGames":
    """One period's arithmetic on games that all count, by default for the coming list.

    `games` has `white`, `black` and `result`. `players` has `player` and `rating`, and may have
    `k`, or `peak` and `birth_date` to work it out from. `rulebook` is TOML, as in a home.
    """
    from ratingcore.rating.one_period import rate_one_period
    from ratingcore.rulebook import parse_rulebook

    period = _list(rating_list) if rating_list else RatingList.holding(clock.now().date())
    rules = parse_rulebook(rulebook).on(period.period_start)
    return rate_one_period(games, players, period.period_start, rules)


def _check(file: Path, home: Home | None) -> CheckedFile:
    from ratingcore.intake.check_report import report_of_parts
    from ratingcore.intake.containers import parts_of, read_part
    from ratingcore.intake.isolation import read_or_refuse
    from ratingcore.intake.packages import workbook_format
    from ratingcore.series_settings import series_names

    series = series_names(home.rulebook_text() if home else "")
    with parts_of(file, series) as parts:
        checked = tuple(
            _check_one(file / part.name, part.file, read_part(file, part, series), home)
            for part in parts
        )
    if not checked:
        return _check_one(file, file, read_or_refuse(file, series), home)
    reports = [part.report for part in checked]
    whole = report_of_parts(file.name, workbook_format(file) or "zip", reports)
    return CheckedFile(whole, parts=checked)


def _check_one(
    known_as: Path, content: Path, submission: "Submission", home: Home | None
) -> CheckedFile:
    from ratingcore.intake.check_report import check_report

    report = check_report(known_as.name, submission)
    if home is None or submission.is_refused or submission.kind != "results":
        return CheckedFile(report)
    from ratingcore.administration.dry_run import try_results
    from ratingcore.warehouse.durable import sha256_of

    name = known_as.as_posix().encode(errors="replace").decode()
    try:
        outlook = try_results(home, name, submission, clock.now().date(), sha256_of(content))
    except RefusalError as refusal:
        return CheckedFile(report, no_outlook_because=str(refusal))
    return CheckedFile(report, outlook)


def _draft_id(draft: "Release | str | None") -> str | None:
    return draft if draft is None or isinstance(draft, str) else draft.release_id


def _list(name: ListName) -> RatingList:
    return RatingList.parse(name) if isinstance(name, str) else name


def _list_id(name: ListName | None) -> str | None:
    """Of any series."""
    return (MonthlyList.parse(name) if isinstance(name, str) else name).id if name else None
