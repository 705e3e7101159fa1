"""How a player comes back, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.campaigns.players import start
from tests.web.conftest import Client, serious_findings


@pytest.fixture
def invitation(zoo):
    return start(zoo).invitation


@pytest.fixture
def ada(new_page, invitation):
    """Her page just after joining, and the code that it shows."""
    page = new_page(f"/play#{invitation}")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("button", name="Join").click()
    return page, page.locator(".code").inner_text()


def open_link(page, fragment):
    page.goto("/static/icon.svg")
    page.goto(f"/play#{fragment}")


def expect_player(page, name):
    expect(page.locator(".leaders .me .who")).to_have_text(name)


def test_play_alone_takes_the_code_that_joining_showed(ada, invitation, new_page):
    page, code = new_page("/play"), ada[1]
    page.get_by_label("Your code").fill(code[:-1])
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("No player has this code")
    assert serious_findings(page) == []
    page.get_by_label("Your code").fill(code.lower().replace("-", " – "))
    page.keyboard.press("Enter")
    expect_player(page, "Ada")
    expect(page.get_by_label("Your own link")).to_have_value(f"{page.url}/{code}")
    assert page.url.endswith(f"/play#{invitation}") and serious_findings(page) == []
    page.reload()
    expect_player(page, "Ada")


def test_a_link_that_is_cut_off_leaves_the_stored_code(ada, invitation):
    page, code = ada
    open_link(page, f"{invitation}/{code[:7]}")
    expect(page.locator(".toast")).to_contain_text("The code in this link does not work")
    expect_player(page, "Ada")
    open_link(page, invitation[:7])
    expect(page.get_by_text("This invitation is not known here")).to_be_visible()
    expect(page.get_by_label("Your code")).to_be_visible()
    open_link(page, invitation)
    expect(page.locator(".code")).to_have_text(code)


def test_a_code_of_another_campaign_is_refused(ada, api):
    (page, code), other = ada, api("campaigns", {"title": "Second"})["report"]["invitation"]
    refusal = 'This code is for another campaign, "Zoo".'
    open_link(page, f"{other}/{code}")
    expect(page.locator(".toast")).to_contain_text(refusal)
    page.get_by_role("button", name="Come back with your code").click()
    page.get_by_label("Your code").fill(code)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text(refusal)
    expect(page.locator("h1")).to_have_text("Second")


def test_the_link_of_another_player_asks_before_it_takes_the_device(ada, api, invitation):
    page, code = ada
    link = f"{invitation}/{Client(api.url, invitation)('play/join', {'name': 'Bo'})['code']}"
    for button, name in [("Cancel", "Ada"), ("Switch", "Bo")]:
        open_link(page, link)
        expect(page.get_by_role("dialog", name="Play as Bo?")).to_contain_text(code)
        page.get_by_role("button", name=button).click()
        expect_player(page, name)
