"""Find a term however the user types it."""

from sqlite3 import Connection

from suchas.language.keys import term_key
from suchas.model.draft import Term
from suchas.store import drafts


def find_term(db: Connection, text: str) -> Term | None:
    """In any number, case or spelling: "Support-Vector Machines", "svm"."""
    keys = dict.fromkeys([term_key(text), term_key(text.lower()), term_key(text.lower()).upper(), text])
    found = next(filter(None, (drafts.find_term(db, key) for key in keys)), None)
    return found or drafts.find_label(db, " ".join(text.split()))
