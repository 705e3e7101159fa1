"""What is decided in a browser is stored once, whatever happens to the server or the reply."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.review.zoo import parents, store
from tests.web.conftest import serious_findings, served, until


def test_a_verdict_whose_reply_is_lost_is_stored_once(page, api):
    page.goto("/review")
    page.locator(".claim").wait_for()
    page.route("**/api/verdicts", lambda route: (route.fetch(), route.abort()), times=1)
    page.keyboard.press("n")
    expect(page.locator("#activity")).to_contain_text("Not saved yet")
    api("edits/title", {"title": "Zoo"})
    expect(page.locator(".toast")).to_contain_text("fish is now at the top")
    page.keyboard.press("z")
    until(lambda: len(api("history")) == 3)
    assert [change["undone"] for change in api("history")] == [False, False, True]


def test_verdicts_wait_for_their_project_through_restarts(browser, zoo, tmp_path):
    with browser.new_context() as context:
        page = context.new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        with served(zoo) as api:
            page.goto(f"{api.url}/review?token={api.token}")
            page.locator(".claim").wait_for()
        page.keyboard.type("nyy")
        page.keyboard.press("z")
        port = urlsplit(api.url).port
        with served(store(tmp_path / "other"), port=port) as other:
            expect(page.locator("#activity")).to_contain_text("new link")
            page.goto(f"{other.url}/?token={other.token}")
            page.get_by_role("treeitem").first.wait_for()
            assert other("history") == []
        with served(zoo, port=port) as api:
            page.goto(f"{api.url}/?token={api.token}")
            expect(page.locator(".toast")).to_contain_text("Stored 4 decisions")
            assert [change["undone"] for change in api("history")] == [False, True, False, False]
            assert page.evaluate("Object.keys(localStorage)") == ["token"]


def test_after_a_conflict_the_typed_text_can_be_saved(page, api, zoo):
    page.goto(f"/concepts/{zoo.taxonomy()['owl'].id}")
    expect(page.locator("h1")).to_have_text("owl")
    page.keyboard.press("d")
    page.keyboard.type("Hunts at night.")
    api("edits/note", {"concept": "owl", "note": "definition", "text": "Hoots."}, Tab="other")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text('Its text was "Hoots."')
    page.keyboard.press("Enter")
    expect(page.locator(".about")).to_contain_text("Hunts at night.")


def test_synonyms_are_judged_like_links_and_the_history_tells_the_effects(page, api, zoo):
    store(zoo.folder, synonyms=[("hound", "cat", 0.8), ("emu", "owl", 0.7), ("truck", "fish", 0.6)])
    page.goto("/review")
    page.get_by_role("link", name="Possible synonyms").click()
    expect(page.locator(".big")).to_have_text(["hound", "cat"])
    assert serious_findings(page) == []
    page.keyboard.type("yny")
    expect(page.locator(".stage")).to_contain_text("Every possible synonym has a verdict")
    expect(page.locator(".toast")).to_contain_text("fish is now under vehicle")
    assert parents(zoo, "basset") == {"cat"} and api("queue/synonyms")["waiting"] == 0
    api("verdicts", [{"narrower": key, "broader": "bird", "verdict": "wrong"} for key in ("bat", "emu", "owl", "wing")])
    page.goto("/history")
    expect(page.locator(".history")).to_contain_text("emu is not the same as owl")
    page.get_by_text("What else changed").click()
    expect(page.get_by_text("bat is now under animal.")).to_be_visible()


def open_concept(page, zoo, label):
    page.goto(f"/concepts/{zoo.taxonomy()[label].id}")
    expect(page.locator("h1")).to_have_text(label)


def summaries(api):
    return [change["summary"] for change in api("history") if not change["undone"] and not change["about"]]


def test_an_edit_of_a_concept_that_another_tab_merged_is_refused_every_time(page, api, zoo):
    open_concept(page, zoo, "hound")
    page.keyboard.press("d")
    page.keyboard.type("It hunts.")
    api("edits/merge", {"concept": "hound", "other": "dog"}, Tab="other")
    for _ in range(2):
        with page.expect_response("**/api/edits/note") as reply:
            page.keyboard.press("Enter")
        assert reply.value.status == 409
        expect(page.get_by_role("alert")).to_contain_text("hound has been merged into dog")
        expect(page.get_by_role("textbox")).to_be_editable()
    expect(page.get_by_role("textbox")).to_have_value("It hunts.")
    assert summaries(api) == ["Merged hound into dog"]


def test_the_queue_does_not_ask_about_a_concept_that_it_has_just_merged(page, api, zoo):
    store(zoo.folder, synonyms=[("hound", "cat", 0.8), ("hound", "dog", 0.75), ("emu", "owl", 0.7)])
    page.goto("/review/synonyms")
    expect(page.locator(".big")).to_have_text(["hound", "cat"])
    page.keyboard.press("y")
    expect(page.locator(".big")).to_have_text(["emu", "owl"])


def test_a_double_click_does_not_reject_the_row_that_slides_under_the_pointer(page, api, zoo):
    open_concept(page, zoo, "bird")
    wrong = page.locator(".lines").get_by_role("button", name="Wrong:")
    rows = wrong.count()
    wrong.first.hover()
    for click in (1, 2):
        page.mouse.down(click_count=click)
        page.mouse.up(click_count=click)
        expect(wrong).to_have_count(rows - 1)
    wrong.first.focus()
    for _ in range(2):  # the second is the key's repeat
        page.keyboard.down("Enter")
        expect(wrong).to_have_count(rows - 2)
    page.keyboard.up("Enter")
    page.get_by_role("button", name="Right: bird is a kind of animal").click()  # it is sent after any others
    until(lambda: "bird is a kind of animal" in summaries(api))
    assert len(summaries(api)) == 3


def test_a_verdict_given_twice_is_stored_once_and_one_undo_takes_it_back(page, api, zoo):
    open_concept(page, zoo, "bird")
    right = page.get_by_role("button", name="Right: owl is a kind of bird")
    right.evaluate("button => { button.click(); button.click(); }")
    expect(right).to_have_attribute("aria-pressed", "true")
    right.click()
    page.get_by_role("button", name="Undo").click()
    expect(right).to_have_attribute("aria-pressed", "false")
    assert len(api("history")) == 2


@pytest.mark.parametrize("arrived", [False, True])
def test_a_rename_that_is_cancelled_while_the_server_is_away_is_not_kept(page, api, zoo, arrived):
    open_concept(page, zoo, "owl")
    page.route("**/api/edits/rename", lambda route: (arrived and route.fetch(), route.abort()))
    page.keyboard.press("e")
    page.keyboard.type("hooter")
    page.keyboard.press("Enter")
    expect(page.locator("#activity")).to_contain_text("Not saved yet")
    with page.expect_response("**/undo"):
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
        page.unroute("**/api/edits/rename")
    page.wait_for_function("() => Object.keys(localStorage).length === 1")
    assert zoo.taxonomy()["owl"].label == "owl" and len(api("history")) == 2 * arrived


@pytest.mark.parametrize("queue", [False, True])
def test_z_after_a_refused_verdict_leaves_the_good_one_before_it(page, api, zoo, queue):
    page.goto("/review" if queue else f"/review/{zoo.taxonomy()['animal'].id}")
    page.locator(".verdicts").wait_for()
    page.keyboard.type("yi")  # what has kinds below it is no instance
    expect(page.locator(".toast.bad")).to_contain_text("cannot be an instance")
    page.keyboard.press("z")
    expect(page.get_by_text("nothing was undone")).to_be_visible()
    assert len(summaries(api)) == 1
    page.keyboard.press("z")
    until(lambda: not summaries(api))
