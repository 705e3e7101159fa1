"""Each game in a browser, from joining to the leaderboard. The page's clock moves only when a test moves it."""

import csv

import pytest
from playwright.sync_api import expect

from tests.review.zoo import store
from tests.web.conftest import serious_findings

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CLASSES = [
    "statistical machine translation decoders",
    "morphosyntactically annotated treebanks!",
    "<i>unsupervised word sense induction</i>",
    "pneumonoultramicroscopicsilicovolcanosis",
]
LAYOUT_FAULTS = """() => {
  const labels = [...document.querySelectorAll(".label")].filter((label) => label.offsetWidth);
  const boxes = labels.map((label) => label.getBoundingClientRect());
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return labels.filter((label, at) => {
    const [box, room] = [boxes[at], label.closest(".sky, .arena").getBoundingClientRect()];
    const outside = box.left < room.left - 1 || box.right > room.right + 1
      || box.top < room.top - 1 || box.bottom > room.bottom + 1;
    const cut = label.scrollWidth > label.clientWidth + 1;
    const small = parseFloat(getComputedStyle(label).fontSize) < 16;
    return outside || cut || small || boxes.some((other) => other !== box && meet(box, other));
  }).map((label) => label.textContent);
}"""


@pytest.fixture
def zoo(tmp_path):
    """Labels of 40 characters."""
    stated = [(f"Hierarchical phrase-based model No. {1000 + n}", CLASSES[n % 4], 0.8) for n in range(40)]
    return store(tmp_path / "zoo", stated)


@pytest.fixture
def join(api, new_page):
    def joined(game, **options):
        page = new_page(api("campaigns", {})["link"], **options)
        page.clock.install(time=0)
        page.clock.pause_at(1000)
        page.get_by_label("Your name").fill("<Ada>")
        page.get_by_label("Expert").check()
        page.get_by_role("button", name="Join").click()
        page.get_by_label("Short").check()
        page.get_by_role("button", name=game).click()
        expect(page.get_by_role("button", name="Start")).to_be_focused()
        page.clock.run_for(10_100)
        expect(page.locator(".hud")).to_be_visible()
        return page

    return joined


def end_game(page):
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="End the game").click()
    page.clock.run_for(100)


def confirm(page, api):
    """The stored answers, once the leaderboard shows their points."""
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator(".result")).to_be_visible()
    rows = list(csv.DictReader(api("campaigns/1/answers.csv").splitlines()))
    expect(page.locator(".leaders .me .who")).to_have_text("<Ada>")
    expect(page.locator(".leaders .me b")).to_have_text(str(sum(int(row["points"]) for row in rows)))
    return {(row["narrower"], row["broader"]): row["answer"] for row in rows if row["answer"]}


@pytest.mark.parametrize("phone", [False, True])
def test_tetris(join, api, phone):
    page, expected = join("Tetris", **(PHONE if phone else {})), {}
    keys = {"Left": "ArrowLeft", "Right": "ArrowRight", "Turn": "ArrowUp", "Drop": "Enter", "Neither": "Space"}
    for moves, answers in [
        (["Left"] * 4 + ["Turn", "Drop"], ("yes", "")),
        (["Neither"], ("no", "no")),
        (["Right"] * 4 + ["Drop"], ("", "yes")),
    ]:
        page.clock.run_for(400)
        brick, sides = page.locator(".tag").inner_text(), page.locator(".sides p").all_inner_texts()
        expected |= {(brick, side): answer for side, answer in zip(sides, answers, strict=True) if answer}
        for move in moves:
            assert page.evaluate(LAYOUT_FAULTS) == []
            page.get_by_role("button", name=move).tap() if phone else page.keyboard.press(keys[move])
    if not phone:
        page.clock.run_for(25_000)
        expect(page.locator(".curtain")).to_be_visible()  # three bricks fell untouched
        page.keyboard.press("p")
    end_game(page)
    assert confirm(page, api) == expected


@pytest.mark.parametrize("phone", [False, True])
def test_invaders(join, api, phone):
    page, expected = join("Invaders", **(PHONE | {"reduced_motion": "reduce"} if phone else {})), {}
    for answer, key, button in [("no", "Space", "Shoot"), ("yes", "ArrowDown", "Let in")] * 2:
        page.clock.run_for(900)
        assert page.evaluate(LAYOUT_FAULTS) == []
        for _ in range(2):
            page.keyboard.press("ArrowLeft")
        while not page.locator(".aimed").count():
            page.keyboard.press("ArrowRight")
        expected[page.locator(".aimed").inner_text(), page.locator(".base .label").inner_text()] = answer
        assert not phone or page.evaluate("document.getAnimations().length") == 0
        page.get_by_role("button", name=button).tap() if phone else page.keyboard.press(key)
    end_game(page)
    assert confirm(page, api) == expected


def test_the_quiz_with_corrections_and_another_device(join, api, new_page):
    page, asked = join("Quiz"), []
    for key in ["y", "n", "ArrowDown"] * 5:
        page.clock.run_for(300)
        asked.append(tuple(page.locator(".label").all_inner_texts()))
        page.keyboard.press(key)
    page.clock.resume()
    page.get_by_role("radiogroup").nth(0).get_by_label("False").check()
    page.get_by_role("radiogroup").nth(1).get_by_label("Skip").check()
    assert serious_findings(page) == []
    answers = ["no", "", ""] + ["yes", "no", ""] * 4
    assert confirm(page, api) == {pair: answer for pair, answer in zip(asked, answers, strict=True) if answer}
    assert serious_findings(page) == []

    page.get_by_role("button", name="Your code").click()
    phone = new_page(page.url, **PHONE)
    phone.get_by_role("button", name="Come back with your code").click()
    phone.get_by_label("Your code").fill(page.locator(".code").inner_text().lower())
    phone.keyboard.press("Enter")
    expect(phone.locator(".leaders .me")).to_contain_text("<Ada>9 answers")


def test_the_owner_starts_a_campaign_and_reads_its_report(page, api):
    page.get_by_role("link", name="Games").click()
    page.get_by_label("Branch").fill(CLASSES[0])
    page.get_by_label("Players who must agree").fill("3")
    assert serious_findings(page) == []
    page.get_by_role("button", name="Start the campaign").click()
    expect(page.locator("h1")).to_have_text(CLASSES[0])
    progress = api("campaigns/1")
    expect(page.get_by_label("Invitation link")).to_have_value(progress["link"])
    assert (progress["report"]["plan"]["agree"], sum(progress["report"]["pools"].values())) == (3, 10)
    assert serious_findings(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Answers as CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("narrower,broader,answer,player")
