from ratingcore import bundle
from ratingcore.warehouse import journal
from tests.club import prepare_club


def test_another_k_is_reported_and_nothing_is_published(prepared, tmp_path):
    office = prepared(prepare_club)
    before = office.published_bytes(), journal.entries(office.home)
    rulebook, report = tmp_path / "<b>.toml", tmp_path / "report #1.html"
    rulebook.write_text("k_standard = 48\n[from.2024-03-02]\nk_master = 10")
    done = office.command("simulate", "--rulebook", rulebook, "--out", report)
    assert done.code == 0, done.err
    assert (office.published_bytes(), journal.entries(office.home)) == before
    page = report.read_text(encoding="utf-8")
    # Anna's games are worth 24.00 and 12.49, in place of 12.00 and 6.25.
    assert '<td>Müller, Anna</td><td class="n">1818</td><td class="n">1836</td>' in page
    assert (page.count("<svg"), "<img" in page, "<b>" in page) == (3, False, False)
    assert done.out.startswith("On list 2024-05, ")
    for words in (done.out.splitlines()[0], "too early to say", "[from.2024-03-02] never applied"):
        assert words in done.out
        assert words in page[: page.index("<h2>")]
    assert "k_standard: now 24, tried 48\n" in done.out
    assert "<td>24</td><td>48</td><td>players whose peak is at most 2200" in page

    assert 'href="report%20%231-players.csv"' in page
    table = (tmp_path / "report #1-players.csv").read_text("utf-8-sig")
    header, *rows = table.splitlines()
    assert header == "member_code;name;published;simulated;difference"
    assert "1;Müller, Anna;1818;1836;18" in rows
    assert ("\n5;'=1+1, X;" in table, "\n9;;" in table) == (True, True)
    assert "Verborgen" not in table + page + done.out


def test_the_brier_score_is_the_mean_squared_miss(office):
    office.open_with(A=1800, B=1600)
    office.play("A B 0-1")
    office.publish("2024-03")
    office.home.root.joinpath("flat.toml").write_text("curve_scale = 800")
    shown = office.command("simulate", "--rulebook", office.home.root / "flat.toml").out.split()
    (table,) = office.home.reports.glob("simulation-*-players.csv")
    # With a K of 24, the upset is worth 18.25 as published, and 15.32 on the flatter curve.
    assert table.read_text("utf-8-sig").splitlines()[1:] == [
        "A;LastA, FirstA;1782;1785;3",
        "B;LastB, FirstB;1618;1615;-3",
    ]
    assert "Over 1 game, the prediction error (Brier score) falls by 0.17073" in " ".join(shown)
    # P is 0.76025 as published, and 0.63816 on the flatter curve.
    assert shown[shown.index("2", shown.index("brier")) :][:5] == [
        "2",
        "0.57798",
        "simulated",
        "2",
        "0.40725",
    ]


def test_the_amendment_of_2025_is_one_adjustment_and_a_higher_entry(office):
    office.open_with(low=1500, high=2000)
    office.register("early", "late")
    office.decide("D1", "introduce", member_code="early", value=1000, decided_on="2025-01-11")
    office.decide("D2", "introduce", member_code="late", value=1000, decided_on="2025-04-01")
    office.home.rulebook.write_bytes((bundle.RULEBOOKS / "amendment-2025.toml").read_bytes())
    office.publish("2025-05")
    assert office.rows(
        "select list_id, member_code, points from rating_ledger "
        "where kind = 'adjustment' order by 2"
    ) == [("2025-03", "early", 240), ("2025-03", "low", 150)]
    assert office.ratings("2025-05") == {"low": 1650, "high": 2000, "early": 1440, "late": 1400}
