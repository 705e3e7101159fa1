"""100 players at once, for a minute, over loopback.

    python -m benchmarks.players [PROJECT] [--players N] [--seconds N]

They arrive within the first five seconds, play games of 15 or 30, and answer about every second and a half.
"""

import argparse
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.serving import Client, print_times, server


def play(url, invitation, number, end, times):
    """Returns the number of answers acknowledged."""
    chance, answers = random.Random(number), 0
    time.sleep(chance.uniform(0, 5))
    ask = Client(url, invitation, times)
    ask.token = ask("join", "play/join", {"name": f"player {number}"})["code"]
    while time.monotonic() < end:
        ask("lobby", "play/lobby")
        time.sleep(chance.uniform(1, 4))
        kind = chance.choice(["tetris", "invaders", "quiz"])
        hand = ask("deal", "play/games", {"kind": kind, "length": chance.choice([15, 30])})
        game, reached = f"play/games/{hand['game']}", 0
        while reached <= hand["cards"][-1]["item"] and time.monotonic() < end + chance.uniform(0, 8):
            time.sleep(chance.uniform(0.5, 2.5))
            choices = ["left", "right", "neither"] if kind == "tetris" else ["true", "true", "true", "true", "false"]
            answers += ask("answer", f"{game}/answers", {"item": reached, "choice": chance.choice(choices)})["stored"]
            reached += 1
        ask("finish", f"{game}/finish", {"reached": reached})
        time.sleep(chance.uniform(1, 4))
        ask("confirm", f"{game}/confirm", [])
    return answers


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", nargs="?", type=Path)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    with server(arguments.project, 30_000) as (_, url, token):
        invitation = Client(url, token, defaultdict(list))("", "campaigns", {})["report"]["invitation"]
        times, end = defaultdict(list), time.monotonic() + arguments.seconds
        with ThreadPoolExecutor(arguments.players) as pool:
            played = [pool.submit(play, url, invitation, n, end, times) for n in range(arguments.players)]
        errors = [each.exception() for each in played if each.exception()]
        print_times(times | {"all": [took for each in times.values() for took in each]})
        print(
            f"{sum(each.result() for each in played if not each.exception()):,} moves; {len(errors)} errors",
            *errors[:3],
        )


if __name__ == "__main__":
    main()
