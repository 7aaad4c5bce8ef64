import hashlib
from datetime import date
from decimal import Decimal

import duckdb
import openpyxl
import pytest

from ratingcore.administration.invoices.invoice import debtor_numbers, gather
from ratingcore.administration.invoices.letter import letter
from ratingcore.administration.invoices.settings import read_settings
from tests import pdfs
from tests.club import prepare_club


def sheets(office, list_id, path):
    assert office.command("invoices", list_id, "--out", path).code == 0
    book = openpyxl.load_workbook(path)
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    return {sheet.title: list(sheet.values)[1:] for sheet in book}


def test_directors_and_players_are_billed_and_late_reports_listed(prepared, tmp_path):
    found = sheets(prepared(prepare_club), "2024-03", tmp_path / "invoices.xlsx")
    # Of Bern Open's sides, these count: both of 1–2 and 8–9, 1 against the guest, and 4's.
    assert found["Directors"] == [("SK Aare", 1, 6, 6, 0, 6)]
    assert found["Players"] == [("3", "Rossi, Gina", "Lugano", 1, 1, 20, 0, 20)]
    assert [row[1] for row in found["Possible fines"] if row[5]] == ["blitz"]


def test_a_correction_is_credited_and_listed(prepared, tmp_path):
    found = sheets(prepared(prepare_club), "2024-05", tmp_path / "invoices.xlsx")
    assert found["Directors"] == [("=SK Jura", 1, 8, 8, 0, 8), ("SK Aare", 1, -2, 0, -2, -2)]
    assert [(row[1], *row[5:]) for row in found["Possible fines"]] == [("T1", False, 0, 1)]


def test_from_2016_a_licensed_player_pays_nothing_abroad(office):
    office.register("licensed", licensed="ja")
    office.register("other")
    guest = {"black_code": "", "black_name": "Gast, Gerd", "black_fide_rating": 2000}
    for code, start in (
        ("licensed", "2015-12-31"),
        ("licensed", "2016-01-01"),
        ("other", "2016-01-01"),
    ):
        dates = {"announced_on": "2015-01-01", "start_date": start, "end_date": "2016-01-05"}
        office.play(
            (f"{code} - 1-0", guest),
            tournament_id=f"{code} {start}",
            kind="foreign",
            member_code=code,
            **dates,
        )
    office.publish("2016-03")
    assert office.rows("select tournament_id, amount_chf from fees order by 1") == [
        ("licensed 2015-12-31", 20),
        ("other 2016-01-01", 20),
    ]


# The two accounts are the examples of SIX's guidelines for the QR-bill.
IBAN, QR_IBAN = "CH5800791123000889012", "CH4431999123000889012"
CREDITOR = '[creditor]\nname = "Schachbund"\npostcode = 3000\ntown = "Bern"\n'
DEBTOR = """
[debtors."SK Aare"]
name = "Šahovski klub Лиж"
street = "Rue du Lac"
house_number = 7
postcode = 1400
town = "Yverdon"
language = "fr"
"""


@pytest.fixture
def club(prepared):
    return prepared(prepare_club)


def configure(office, text):
    (office.home.root / "invoices.toml").write_text(text, encoding="utf-8")


def invoices(office, list_id, folder, *options):
    """By the name in the file's name."""
    done = office.command("invoices", list_id, "--pdf", folder, *options)
    assert done.code == 0, done.err
    return {path.stem[15:]: path for path in folder.glob(f"{list_id}-*")}


def test_each_debtor_gets_an_invoice_that_is_the_same_when_made_again(club, tmp_path):
    found = invoices(club, "2024-03", tmp_path / "one")
    assert sorted(found) == ["gina-rossi", "sk-aare"]
    number = int.from_bytes(hashlib.sha256(b"SK Aare").digest()) % 1_000_000
    text = pdfs.words(found["sk-aare"])
    assert f"SK Aare Invoice 2024-03-{number:06} Rating list March 2024 Date: 2024-03-09" in text
    assert "Bern Open 2024-01-14 Rating fee (Art. 7) 6 6.00 Total 6.00" in text
    assert "Please pay CHF 6.00 by 2024-04-08." in text
    assert pdfs.scanned(found["sk-aare"]) is None
    club.today = "2024-08-01"
    again = invoices(club, "2024-03", tmp_path / "two")
    assert [again[name].read_bytes() == found[name].read_bytes() for name in found] == [True] * 2


def test_a_number_depends_on_no_other_debtor_and_is_never_shared():
    assert debtor_numbers(["A", "B"])["B"] == debtor_numbers(["B"])["B"]
    # So many names are bound to have some hashes in common.
    assert len(set(debtor_numbers(map(str, range(5000))).values())) == 5000


def test_the_qr_bill_scans_and_the_debtors_own_language_wins(club, tmp_path):
    configure(club, f'iban = "{IBAN}"\ndays_to_pay = 10\n{CREDITOR}{DEBTOR}')
    found = invoices(club, "2024-03", tmp_path, "--language", "de", "--date", "1.4.2024")
    path = found["sahovski-klub-lizh"]
    number, lines = path.name[:14], pdfs.scanned(path)
    reference = lines.pop(28)
    assert lines == [
        *("SPC", "0200", "1", IBAN, "S", "Schachbund", "", "", "3000", "Bern", "CH", *[""] * 7),
        *("6.00", "CHF", "S", "Šahovski klub Lizh", "Rue du Lac", "7", "1400", "Yverdon", "CH"),
        *("SCOR", f"Facture {number}", "EPD"),
    ]
    # ISO 11649: with RF as 2715 and the check digits moved to the end, 97 leaves 1.
    assert reference[4:] == number.replace("-", "")
    assert int(f"{reference[4:]}2715{reference[2:4]}") % 97 == 1
    text = pdfs.words(path)
    assert "Šahovski klub Лиж Rue du Lac 7 1400 Yverdon" in text
    assert "CHF 6.00 d’ici au 11.04.2024" in text
    assert "CHF 20.00 bis zum 11.04.2024" in pdfs.words(found["gina-rossi"])


def test_a_qr_iban_gets_a_qr_reference_and_a_credit_note_no_bill(club, tmp_path):
    configure(club, f'iban = "{QR_IBAN}"\n{CREDITOR}')
    found = invoices(club, "2024-05", tmp_path)
    kind, reference = pdfs.scanned(found["sk-jura"])[27:29]
    carry = 0
    for digit in reference[:-1]:  # modulo 10, recursive
        carry = int("0946827135"[(carry + int(digit)) % 10])
    assert (kind, len(reference), int(reference[-1])) == ("QRR", 27, -carry % 10)
    text = pdfs.words(found["sk-aare"])
    assert "Credit note 2024-05-" in text
    assert "Correction of list March 2024 -2 -2.00 Total -2.00 CHF 2.00 in your favour" in text
    assert pdfs.scanned(found["sk-aare"]) is None


def replace_fines(office, statement):
    path = office.home.published / "ratings.duckdb"
    path.chmod(0o644)
    with duckdb.connect(path) as connection:
        connection.execute(f"drop table if exists fines; {statement}")


def test_fines_are_on_the_invoice_and_in_the_workbook(club, tmp_path):
    replace_fines(
        club,
        """
        create table fines as
        select * replace (amount_chf::decimal(9, 2) as amount_chf) from (values
            ('2024-03', 'F1', 'T1', 'SK Aare', 50), ('2024-03', 'F2', 'abroad', '3', 10.5),
            ('2024-05', 'F1', 'T1', 'SK Aare', -50)
        ) as made_up (list_id, decision_id, tournament_id, billed_to, amount_chf)
        """,
    )
    found = sheets(club, "2024-03", tmp_path / "fees.xlsx")
    assert found["Directors"] == [("SK Aare", 1, 6, 56, 0, 56)]
    assert found["Players"] == [("3", "Rossi, Gina", "Lugano", 1, 1, 30.5, 0, 30.5)]
    assert [(row[0], row[6]) for row in found["Items"][1::2]] == [
        ("fine F2", 10.5),
        ("fine F1", 50),
    ]
    billed = pdfs.words(invoices(club, "2024-03", tmp_path)["sk-aare"])
    assert "Fine (Art. 5.4), decision F1 50.00 Total 56.00" in billed
    credited = pdfs.words(invoices(club, "2024-05", tmp_path)["sk-aare"])
    assert "Fine revoked, decision F1 -50.00 Total -52.00" in credited


def test_an_older_release_has_no_fines(club, tmp_path):
    replace_fines(club, "")
    assert len(sheets(club, "2024-03", tmp_path / "fees.xlsx")["Items"]) == 2


def test_the_workbook_has_headings_in_the_language(club, tmp_path):
    club.command("invoices", "2024-03", "--out", tmp_path / "a.xlsx", "--language", "de")
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert book.sheetnames == ["Turnierleiter", "Spieler", "Posten", "Mögliche Bussen"]
    assert [cell.value for sheet in book for cell in sheet[1] if cell.value.islower()] == []


def item(**values):
    return {
        **dict.fromkeys(("billed_to", "decision_id", "corrects_list_id", "end_date", "tournament")),
        **{"tournament_id": "T", "is_player": False, "player_games": 2, "amount_chf": Decimal(2)},
        **values,
    }


def test_a_long_invoice_has_its_bill_on_a_page_with_room(office, tmp_path):
    configure(office, f'iban = "{IBAN}"\n{CREDITOR}')
    settings = read_settings(office.home)
    items = [item(billed_to="A\u202eB")] * 20
    (invoice,) = gather(items, "2024-03", settings, "it", date(2024, 3, 9))
    (path := tmp_path / invoice.file_name).write_bytes(letter(invoice, settings.creditor))
    first, second = pdfs.pages(path)
    assert (r"A\u202eB" in first, "Ricevuta" in first, "Ricevuta" in second) == (True, False, True)
    assert pdfs.scanned(path)[18] == "40.00"


def test_debtors_with_no_name_are_kept_apart(office):
    items = [
        item(tournament_id="T1"),
        item(tournament_id="T2"),
        item(billed_to="9", is_player=True, addressee=""),
    ]
    found = gather(items, "2024-03", read_settings(office.home), "en", date(2024, 3, 9))
    assert [(each.name, each.lacks) for each in found] == [
        ("Director of T1", "director, address, account"),
        ("Director of T2", "director, address, account"),
        ("Member 9", "address, account"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'iban = "{IBAN[:-1]}3"\n{CREDITOR}', "check digits are wrong"),
        (f'iban = "DE89370400440532013000"\n{CREDITOR}', "Switzerland or Liechtenstein"),
        (f'iban = "{IBAN}"', "needs a [creditor]"),
        (f'{CREDITOR}iban = "{IBAN}"', "Put iban above the first [heading]"),
        ("day_to_pay = 3", "day_to_pay is not a key. Did you mean days_to_pay?"),
        ("days_to_pay = -1", "days_to_pay: "),
        ('[creditor]\nname = "A"\ntown = "B"', "creditor.postcode is missing"),
        (f'{CREDITOR}country = "Atlantis"', "creditor.country: it is not a country's code"),
        ('[debtors.3]\ntown = "B"', "debtors.3: an address needs both"),
        ('[debtors.3]\ncity = "B"', "debtors.3.city is not a key. There are name, "),
        ("iban = CH58", "is not TOML"),
    ],
)
def test_wrong_settings_are_refused_before_anything_is_written(club, tmp_path, text, message):
    configure(club, text)
    done = club.command("invoices", "2024-03", "--pdf", tmp_path / "out")
    assert (done.code, message in done.err, list(tmp_path.glob("out/*"))) == (1, True, [])


def test_a_workbook_is_not_written_under_the_name_of_a_pdf(club, tmp_path):
    done = club.command("invoices", "2024-03", "--out", tmp_path / "fees.pdf")
    assert (done.code, "--pdf" in done.err) == (1, True)
    assert club.command("invoices", "2024-03").code == 2
