"""`run` and `publish` as a user meets them."""

import json
import shutil

import pytest

from ratingcore.home import Home
from ratingcore.publish import release
from ratingcore.stages import preview
from ratingcore.warehouse import archive, durable, journal


def prepare(office):
    office.open_with(A=1800, B=1800)
    office.play("A B 1-0")
    office.publish("2024-03")


def play_in_march(office):
    office.play("A B 0-1", tournament_id="T2", start_date="2024-03-02", end_date="2024-03-03")


def test_loading_the_same_inbox_again_changes_nothing(prepared):
    office = prepared(prepare)
    before = office.published_bytes(), journal.entries(office.home)
    done = office.command("run")
    assert (done.code, done.out) == (0, "Nothing is new. The latest published list is 2024-03.\n")
    assert (office.published_bytes(), journal.entries(office.home)) == before


def test_the_manifest_has_the_hashes_of_the_lists_files(prepared):
    folder = prepared(prepare).home.published / "lists" / "2024-03"
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert manifest["sha256"] == {
        name: durable.sha256_of(folder / name) for name in ("list.csv", "list.parquet")
    }
    assert (manifest["counts"]["games_counted"], manifest["rulebook"]["k_master"]) == (1, 16)


def test_each_manifest_has_the_hash_of_the_one_before_and_releases_share_their_files(prepared):
    office = prepared(prepare)
    office.publish("2024-05")
    earlier = (office.home.published / "lists" / "2024-05" / "list.csv").stat()
    office.publish("2024-09")
    assert (
        office.home.published / "lists" / "2024-05" / "list.csv"
    ).stat().st_ino == earlier.st_ino
    paths = sorted(office.home.published.glob("lists/*/manifest.json"))
    assert [json.loads(path.read_bytes()).get("follows") for path in paths] == [None] + [
        {"list_id": path.parent.name, "manifest_sha256": durable.sha256_of(path)}
        for path in paths[:4]
    ]


def test_unreadable_results_are_named_kept_and_block_nothing(prepared):
    office = prepared(prepare)
    play_in_march(office)
    path = office.report("A B 1-0", "A B 2-0", tournament_id="T3")
    office.today = "2024-05-11"
    done = office.command("run")
    assert done.code == 0
    assert "T3.csv, line 3: result is '2-0', which is not a result. Write 1-0" in done.err
    assert archive.path_of(office.home, durable.sha256_of(path)).read_bytes() == path.read_bytes()


def test_an_unreadable_register_blocks_until_it_is_removed(prepared):
    office = prepared(prepare)
    play_in_march(office)
    path = office.send(
        [{"member_code": "C", "last_name": "C", "first_name": "C", "sex": "7"}], "new.csv"
    )
    office.today = "2024-05-11"
    before = office.published_bytes()
    done = office.command("run")
    assert (done.code, office.published_bytes()) == (1, before)
    assert "Nothing is published while new.csv cannot be read" in done.err
    assert done.err.count("new.csv, line 2: sex is '7'") == 1
    path.unlink()
    assert office.command("run").code == 0


def test_a_discarded_draft_is_not_published_and_a_mistyped_id_discards_nothing(prepared):
    office = prepared(prepare)
    play_in_march(office)
    draft_id, before = office.draft("2024-05").release_id, office.published_bytes()
    for other in (draft_id[1:], release.published(office.home).release_id):
        refused = office.command("discard", other)
        assert refused.code == 1
        assert f"The draft that waits is {draft_id}." in refused.err
    assert preview.why_not_now(office.home)

    assert office.command("discard", draft_id).code == 0
    assert preview.why_not_now(office.home) is None
    assert "No draft waits" in office.command("discard", draft_id).err
    assert "There is no draft" in office.command("publish", draft_id).err
    assert office.published_bytes() == before


def test_exactly_the_draft_is_published_unless_it_was_changed_or_replaced(prepared):
    office = prepared(prepare)
    play_in_march(office)
    replaced = office.draft("2024-05")
    office.decide("D1", "deduct", member_code="A", value=100)
    shown = office.command("run", "--draft")
    draft = release.waiting_draft(office.home)
    assert draft.release_id in shown.out
    assert "LastA, FirstA" in shown.out
    assert "There is no draft" in office.command("publish", replaced.release_id).err

    path = office.home.releases / draft.release_id / "lists" / "2024-05" / "list.csv"
    audited = path.read_bytes()
    path.write_bytes(audited + b" ")
    assert "has changed since it was audited" in office.command("publish", draft.release_id).err
    path.write_bytes(audited)

    office.decide("D2", "deduct", member_code="B", value=100)
    office.load()
    assert office.command("publish", draft.release_id, "--acknowledge", "a small list").code == 0
    assert office.points("2024-05", "deduction") == {"A": -100}


def test_an_open_period_can_only_be_previewed(prepared):
    office = prepared(prepare)
    play_in_march(office)
    assert "can only be previewed" in office.command("run", "--through", "2024-05").err
    assert office.command("run", "--through", "2024-05", "--draft").code == 0
    draft = release.waiting_draft(office.home)
    assert "can only be previewed" in office.command("publish", draft.release_id).err


def test_a_preview_moves_live_ratings_and_gives_way_to_a_draft(prepared):
    office = prepared(prepare)
    frozen = office.frozen_rows()
    play_in_march(office)
    office.load()
    preview.preview(office.home)
    # 1812 loses to 1788, where P is 0.53381: 12.81 points.
    assert office.rows("from live_ratings") == [
        ("2024-05", "A", 1799, 1),
        ("2024-05", "B", 1801, 1),
    ]
    assert office.frozen_rows() == frozen

    draft = office.draft("2024-05")
    office.register("C")
    office.load()
    assert "waits for its approval" in preview.preview(office.home)
    assert release.waiting_draft(office.home) == draft
    office.today = "2024-05-15"
    assert preview.preview(office.home).new_lists == []


def test_a_preview_does_not_publish_the_opening_list(office):
    office.open_with(A=1800)
    office.load()
    assert "No list is published yet" in preview.preview(office.home)
    assert not office.home.published.exists()


def test_a_copy_that_followed_the_link_works_at_another_path(prepared, tmp_path):
    office = prepared(prepare)
    original = office.home.root
    office.home = Home(shutil.copytree(original, tmp_path / "it's a copy"))
    shutil.rmtree(original)
    play_in_march(office)
    office.publish("2024-05")
    assert office.ratings("2024-05") == {"A": 1799, "B": 1801}


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["run", "--through", "2024-04"], 2, "2024-04"),
        (["run", "--acknowledge", " "], 2, "reason"),
        (["publish", "../../x"], 1, "There is no draft"),
        (["sql", "select 1"], 1, "Nothing is published"),
        (["explain", "A"], 1, "Nothing is published"),
        (["verify"], 1, "records no publication"),
    ],
)
def test_a_refusal_exits_1_and_wrong_usage_2(office, arguments, code, cause):
    done = office.command(*arguments)
    assert (done.code, cause in done.err) == (code, True)


@pytest.mark.parametrize("limit", ["1MB", "plenty"])
def test_a_memory_limit_that_will_not_do_is_named(prepared, monkeypatch, limit):
    office = prepared(prepare)
    play_in_march(office)
    monkeypatch.setenv("RATINGCORE_MEMORY", limit)
    done = office.command("run")
    assert (done.code, "RATINGCORE_MEMORY" in done.err) == (1, True)


def test_a_first_run_on_an_empty_inbox_says_where_that_is_without_starting_dbt(real_office):
    done = real_office.command("run")
    assert (done.code, done.out.endswith(f"{real_office.home.inbox}\n")) == (0, True)
    assert not (real_office.home.cache / "dbt" / "dbt.log").exists()


def test_a_new_name_reaches_the_games_of_earlier_lists_and_none_stands_twice(prepared):
    office = prepared(prepare)
    play_in_march(office)
    office.register("B", last_name="Neu")
    office.publish("2024-05")
    assert office.rows("select list_id, white_name, black_name from games order by all") == [
        ("2024-03", "LastA, FirstA", "Neu, FirstB"),
        ("2024-05", "LastA, FirstA", "Neu, FirstB"),
    ]
