-- Kept for good. Nothing is deleted from these two: an undo marks a change, and is a change itself.

CREATE TABLE changes (
    id INTEGER PRIMARY KEY,     -- the highest is the project's revision
    time TEXT NOT NULL,
    author TEXT NOT NULL,
    source TEXT NOT NULL,       -- owner or players
    tab TEXT NOT NULL,          -- the browser tab or the sheet that it came from, if any
    summary TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    about INTEGER REFERENCES changes
);

CREATE TABLE decisions (
    change INTEGER NOT NULL REFERENCES changes,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    subject_label TEXT NOT NULL,
    object TEXT NOT NULL,
    object_label TEXT NOT NULL,
    value TEXT NOT NULL
);
CREATE INDEX decisions_by_change ON decisions (change);
