"""Takes the manual's pictures again, in Chromium, from a server on 127.0.0.1.

    python -m benchmarks.pictures PROJECT

PROJECT is a built taxonomy of animals, for the map and the games. It works on a copy. The first page and the concept's
page are of the example, which it builds in the browser.
"""

import argparse
import io
import shutil
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

import suchas
from suchas.web.server import serving

IMAGES = Path(__file__).parents[1] / "docs" / "images"
GAME = {"width": 720, "height": 680}


@contextmanager
def served(folder):
    with serving(suchas.Project(folder), "ada", port=0) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield server
        finally:
            server.engine.should_exit = True
            thread.join()


def take(page, path):
    page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    page.screenshot(path=path, animations="disabled")


def of_the_example(browser, folder, concept, out):
    with served(folder) as server, browser.new_page(viewport={"width": 1100, "height": 720}) as page:
        page.goto(server.link)
        example = page.get_by_role("button", name="Try the example")
        example.wait_for()
        take(page, out / "start.png")
        example.click()
        page.get_by_role("treeitem").or_(page.get_by_role("button", name="Build again")).first.wait_for(timeout=300_000)
        page.set_viewport_size({"width": 1360, "height": 900})
        page.goto(f"{server.url}/concepts/{suchas.Project(folder).taxonomy()[concept].id}")
        expect(page.get_by_role("heading", level=1)).to_have_text(concept)
        take(page, out / "explorer.png")


def of_the_project(browser, folder, branch, out):
    with served(folder) as server:
        with browser.new_page(viewport={"width": 1360, "height": 850}) as page:
            page.goto(server.link)
            page.get_by_role("treeitem").first.wait_for()
            take(page, out / "map.png")
        invitation = suchas.Project(folder).campaigns.start(root=branch).link(server.url)
        both = Image.new("RGB", (2 * GAME["width"] + 12, GAME["height"]), "grey")
        for at, (game, play) in enumerate({"Tetris": drop_bricks, "Invaders": await_ships}.items()):
            with browser.new_page(viewport=GAME) as page:
                start(page, invitation, f"Player {at + 1}", game)
                play(page)
                both.paste(
                    Image.open(io.BytesIO(page.screenshot(animations="disabled"))), (at * (GAME["width"] + 12), 0)
                )
        both.save(out / "games.png", optimize=True)


def start(page, invitation, name, game):
    """The page's clock moves only when we move it."""
    page.goto(invitation)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Join").click()
    page.get_by_label("Short").check()
    page.get_by_role("button", name=game).click()
    page.get_by_role("button", name="Start").wait_for()
    page.clock.run_for(10_100)
    page.locator(".hud").wait_for()


def drop_bricks(page):
    for key, times in [("ArrowLeft", 4), ("ArrowRight", 4), ("ArrowLeft", 2), ("ArrowRight", 2)]:
        page.clock.run_for(400)
        for pressed in [key] * times + ["Enter"]:
            page.keyboard.press(pressed)
    page.clock.run_for(900)


def await_ships(page):
    """Lone ships are let in, until a wave of several comes."""
    for _ in range(12):
        page.clock.run_for(1500)
        if page.locator(".sky .label").count() > 1:
            return
        for key in ["ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown"]:
            page.keyboard.press(key)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--concept", default="brass instrument", help="of the example, whose page is shown")
    parser.add_argument("--branch", default="bird", help="of PROJECT, which the games ask about")
    parser.add_argument("--out", type=Path, default=IMAGES)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        (copy := Path(scratch, given.project.resolve().name)).mkdir()
        shutil.copy(given.project / "project.db", copy)
        of_the_example(browser, Path(scratch, "example", "music"), given.concept, given.out)
        of_the_project(browser, copy, given.branch, given.out)
    print(f"Wrote four pictures to {given.out}. The games deal at random, so look at theirs.")


if __name__ == "__main__":
    main()
