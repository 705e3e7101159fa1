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

-- The rest belongs to the arranged tree, which now follows from the decisions too.

-- The tree holds the changes up to `revision`. `edition` counts the times that it was stored.
CREATE TABLE arrangement (revision INTEGER NOT NULL, edition INTEGER NOT NULL, title TEXT NOT NULL);
INSERT INTO arrangement VALUES (-1, 0, '');

ALTER TABLE concepts ADD COLUMN notes TEXT NOT NULL DEFAULT '{}';   -- JSON
ALTER TABLE concepts ADD COLUMN related TEXT NOT NULL DEFAULT '';   -- keys, one a line
ALTER TABLE concepts ADD COLUMN parents INTEGER NOT NULL DEFAULT 0;
ALTER TABLE concepts ADD COLUMN children INTEGER NOT NULL DEFAULT 0;
ALTER TABLE concepts ADD COLUMN search TEXT NOT NULL DEFAULT '';    -- its labels, folded, each between line breaks

ALTER TABLE outcomes ADD COLUMN verdict TEXT NOT NULL DEFAULT '';
ALTER TABLE outcomes ADD COLUMN worth REAL NOT NULL DEFAULT 0;      -- of a verdict; 0 where none is asked for

-- Terms that decisions made, renamed or merged: `target` is the key that now stands for `key`, with its label.
CREATE TABLE edited_terms (key TEXT PRIMARY KEY, target TEXT NOT NULL, label TEXT NOT NULL) WITHOUT ROWID;

-- Sentences that a merge or a split gave to another pair.
CREATE TABLE moved_evidence (evidence INTEGER PRIMARY KEY, narrower TEXT NOT NULL, broader TEXT NOT NULL);

CREATE INDEX moved_evidence_by_pair ON moved_evidence (narrower, broader);
CREATE INDEX evidence_by_broader ON evidence (broader);
CREATE INDEX top_concepts ON concepts (size DESC, documents DESC, key) WHERE parents = 0;
CREATE INDEX links_downward ON outcomes (broader, narrower, confidence, accepted) WHERE status = 'linked';
CREATE INDEX links_by_confidence ON outcomes (confidence, accepted) WHERE status = 'linked';
CREATE INDEX rejected_pairs ON outcomes (confidence DESC, narrower, broader) WHERE status = 'rejected';
CREATE INDEX queue ON outcomes (worth DESC, narrower, broader) WHERE worth > 0;
CREATE INDEX terms_by_score ON terms (score DESC, frequency DESC, key);
