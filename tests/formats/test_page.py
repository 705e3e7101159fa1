import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from suchas.formats.assembly import Assembly
from suchas.formats.page import write_page

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_large_tree_folds_and_is_searched_offline(tmp_path):
    made = Assembly("Zoo </title>")
    for number in range(30_000):
        made.link(f"kind {number}", f"family {number % 3}")
    made.link(HOSTILE, "kind 7").narrower.other_labels = ("naïve emu",)
    write_page(made.taxonomy(), tmp_path / "t.html")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, problems, requests = browser.new_page(offline=True), [], []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "t.html").as_uri())
        assert page.title() == "Zoo </title>"
        rows = page.locator("#tree li")
        expect(rows).to_have_count(3)
        page.get_by_label("Below family 1").click()
        expect(rows).to_have_count(3 + 200 + 1)
        page.locator(".more").click()
        expect(rows).to_have_count(3 + 400 + 1)
        page.get_by_label("Below family 1").click()
        expect(rows).to_have_count(3)
        page.locator("#search").fill("NAIVE")
        expect(page.locator("#found li")).to_have_text([f"{HOSTILE} in family 1 › kind 7"])
        page.locator("#found button").click()
        expect(page.locator("#about h2")).to_have_text(HOSTILE)
        browser.close()
    assert (problems, requests) == ([], [(tmp_path / "t.html").as_uri()])
