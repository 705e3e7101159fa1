-- The arranged tree: a function of the draft, the decisions and the view, stored so that reading it is quick.

CREATE TABLE view (only_row INTEGER PRIMARY KEY CHECK (only_row = 1), settings TEXT NOT NULL);

-- The tree holds the changes up to `revision`. `edition` counts the times that it was stored.
CREATE TABLE arrangement (revision INTEGER NOT NULL, edition INTEGER NOT NULL, title TEXT NOT NULL);
INSERT INTO arrangement VALUES (-1, 0, '');

CREATE TABLE concepts (
    id TEXT PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    other_labels TEXT NOT NULL, -- one a line
    definition TEXT NOT NULL,
    instance INTEGER NOT NULL,
    frequency INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    size INTEGER NOT NULL,
    notes TEXT NOT NULL,        -- JSON
    related TEXT NOT NULL,      -- keys, one a line
    parents INTEGER NOT NULL,
    children INTEGER NOT NULL,
    search TEXT NOT NULL        -- its labels, folded, each between line breaks
) WITHOUT ROWID;
CREATE INDEX top_concepts ON concepts (size DESC, documents DESC, key, parents) WHERE parents = 0;

-- What became of each pair. The links are those whose status is 'linked'.
CREATE TABLE outcomes (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    confidence REAL NOT NULL,
    basis TEXT NOT NULL,
    documents INTEGER NOT NULL,
    reason TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    status TEXT NOT NULL,
    verdict TEXT NOT NULL,
    worth REAL NOT NULL,        -- of a verdict; 0 where none is asked for
    PRIMARY KEY (narrower, broader)
) WITHOUT ROWID;
-- These repeat `status`, or SQLite would look it up in the table for every row.
CREATE INDEX links ON outcomes (narrower, broader, confidence, basis, documents, accepted, status) WHERE status = 'linked';
CREATE INDEX links_downward ON outcomes (broader, narrower, confidence, accepted, status) WHERE status = 'linked';
CREATE INDEX links_by_confidence ON outcomes (confidence, accepted, status) WHERE status = 'linked';
CREATE INDEX rejected_pairs ON outcomes (confidence DESC, narrower, broader, status) WHERE status = 'rejected';
CREATE INDEX unsure_pairs ON outcomes (narrower, broader) WHERE verdict = 'unsure';
CREATE INDEX queue ON outcomes (worth DESC, narrower, broader) WHERE worth > 0;

-- Terms that decisions made, renamed or merged: `target` is the key that now stands for `key`, with its label.
CREATE TABLE edited_terms (key TEXT PRIMARY KEY, target TEXT NOT NULL, label TEXT NOT NULL) WITHOUT ROWID;

-- Sentences that a merge or a split gave to another pair.
CREATE TABLE moved_evidence (evidence INTEGER PRIMARY KEY, narrower TEXT NOT NULL, broader TEXT NOT NULL);
CREATE INDEX moved_evidence_by_pair ON moved_evidence (narrower, broader);
