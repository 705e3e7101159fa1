"""What is decided in a browser is stored once, whatever happens to the server or the reply."""

from urllib.parse import urlsplit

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
