"""All that a player can do. The server deals the pairs and gives the points; a browser only says what was chosen."""

import hashlib
import re
import secrets
import time
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from sqlite3 import Connection
from typing import Literal

from suchas.model.campaign import Deal, Game, GameKind, Player
from suchas.model.errors import SuchasError
from suchas.review import crowd, pools, settling
from suchas.review.dealing import deal
from suchas.review.pools import Campaign
from suchas.store import campaigns, games

MOST_PLAYERS = 5000
LONGEST_NAME = 30
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another

Choice = Literal["true", "false", "left", "right", "neither"]
# For each side of an item. Choosing one side of a brick is no vote against the other.
_ANSWERS: dict[Choice, tuple[bool | None, ...]] = {
    "true": (True,),
    "false": (False,),
    "left": (True, None),
    "right": (None, True),
    "neither": (False, False),
}


class StrangerError(SuchasError):
    """The invitation or the player's code is not one of ours."""


@dataclass
class Dealt:
    game: int
    deals: list[Deal]


def invited_to(db: Connection, invitation: str) -> Campaign:
    for record in campaigns.records(db):
        if secrets.compare_digest(record.invitation.encode(), invitation.encode(errors="replace")):
            return pools.load(db, record.id)
    raise StrangerError("This invitation is not known here. Ask for the link again, and open all of it.")


def join(db: Connection, campaign: Campaign, name: str, background: Sequence[str] = ()) -> str:
    """Returns the code with which the player comes back."""
    _require_open(campaign)
    visible = (c if c.isprintable() else " " * c.isspace() for c in unicodedata.normalize("NFKC", name))
    name = " ".join("".join(visible).split())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise SuchasError(f"A name needs 1 to {LONGEST_NAME} characters.")
    questions = campaign.plan.questions
    background = list(background) or [""] * len(questions)
    if len(background) != len(questions) or any(
        a not in ("", *q.choices) for a, q in zip(background, questions, strict=True)
    ):
        raise SuchasError("Give one of its choices, or nothing, for each question.")
    if games.player_count(db, campaign.id) >= MOST_PLAYERS:
        raise SuchasError(f"This campaign has {MOST_PLAYERS:,} players, which is the limit. Tell its owner.")
    code = "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(4))
    if not games.add_player(db, campaign.id, name, name.casefold(), code_hash(code), background, crowd.reliability([])):
        raise SuchasError(f'The name "{name}" is taken. Choose another or, if it is you, come back with your code.')
    return code


def code_hash(code: str) -> str:
    return hashlib.sha256(re.sub(r"[^A-Z0-9]", "", code.upper()).encode()).hexdigest()


def player_with(db: Connection, code: str) -> Player:
    if player := games.player_with(db, code_hash(code)):
        return player
    raise StrangerError("No player has this code. Check it, or join under a new name.")


def start_game(db: Connection, player: Player, kind: GameKind, length: int, chance: Random) -> Dealt:
    campaign = _require_open(pools.load(db, player.campaign))
    settling.close_games(db, campaign, player.id)
    pools.sync(db, campaign)
    if not (items := deal(db, campaign, player, kind, length, chance)):
        other = " that is in play" if kind == "quiz" else " that suits this game. The quiz may have more"
        raise SuchasError(f"You have seen every pair{other}. Thank you!")
    id = games.add_game(db, player.id, kind, time.time(), items)
    return Dealt(id, games.deals(db, id))


def answer(db: Connection, player: Player, game_id: int, item: int, choice: Choice) -> bool:
    """False if the item had its answer already: a browser that got no reply may safely send it again."""
    game = _game(db, player, game_id)
    deals = games.deals(db, game.id, item)
    if len(deals) != len(_ANSWERS[choice]):
        raise SuchasError(f'This game has no item {item} that "{choice}" could answer.')
    if deals[0].answered:
        return False
    if game.phase != "playing" or settling.is_overdue(game):
        raise SuchasError("This game is over, so the answer came too late. Start another.")
    for dealt, said in zip(deals, _ANSWERS[choice], strict=True):
        games.set_answer(db, game, dealt.pair.id, said)
    games.touch(db, game.id, "playing", time.time())
    return True


def finish(db: Connection, player: Player, game_id: int, reached: int) -> list[Deal]:
    """End play after `reached` items, and return what was shown, to be corrected."""
    game = _game(db, player, game_id)
    if game.phase == "playing" and not settling.is_overdue(game):
        games.take_back_unreached(db, game.id, reached)
        games.touch(db, game.id, "correcting", time.time())
    return games.deals(db, game.id)


def confirm(
    db: Connection, player: Player, game_id: int, corrections: Mapping[tuple[int, int], bool | None]
) -> list[Deal]:
    """Correct answers by item and side, None to skip, and close the game.

    Points come only now: earlier, they would give the known pairs away while those can still be corrected.
    """
    game = _game(db, player, game_id)
    deals = {(dealt.item, dealt.side): dealt for dealt in games.deals(db, game.id)}
    if not corrections.keys() <= deals.keys():
        raise SuchasError("One of these pairs was not shown in this game. Nothing was changed.")
    changed = {at: said for at, said in corrections.items() if deals[at].answer != said}
    if changed and (game.phase != "correcting" or settling.is_overdue(game)):
        raise SuchasError("This game is not open to corrections. Its answers count as they were given.")
    if game.phase != "closed":
        for at, said in changed.items():
            games.set_answer(db, game, deals[at].pair.id, said, corrected=True)
        settling.close_game(db, pools.load(db, player.campaign), game)
    return games.deals(db, game.id)


def _game(db: Connection, player: Player, id: int) -> Game:
    if (game := games.game(db, id)) is None or game.player != player.id:
        raise SuchasError(f"You have no game {id}.")
    return game


def _require_open(campaign: Campaign) -> Campaign:
    if campaign.record.closed:
        raise SuchasError("This campaign has ended. Thank you for coming!")
    return campaign
