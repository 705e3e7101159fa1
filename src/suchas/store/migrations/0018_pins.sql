-- Kept for good: the trees that outlines and language models gave. The last that is not undone takes the place of the
-- proposed tree. `size` is the number of concepts that a model was asked for.
CREATE TABLE pins (change INTEGER PRIMARY KEY REFERENCES changes, model TEXT NOT NULL, size INTEGER NOT NULL);

CREATE TABLE pinned_terms (
    change INTEGER NOT NULL REFERENCES pins,
    key TEXT NOT NULL,
    label TEXT NOT NULL,
    same_as TEXT NOT NULL,
    instance INTEGER,
    added_by TEXT NOT NULL,
    given INTEGER NOT NULL,
    PRIMARY KEY (change, key)
) WITHOUT ROWID;

CREATE TABLE pinned_links (
    change INTEGER NOT NULL REFERENCES pins,
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    topic INTEGER NOT NULL,
    model TEXT NOT NULL,
    given INTEGER NOT NULL,
    PRIMARY KEY (change, narrower, broader)
) WITHOUT ROWID;

-- The terms that a pinned tree had the chance to take, with what the model made of each.
CREATE TABLE seen_terms (
    change INTEGER NOT NULL REFERENCES pins,
    key TEXT NOT NULL,
    rating INTEGER NOT NULL,
    PRIMARY KEY (change, key)
) WITHOUT ROWID;

-- Of the proposed tree: the concepts that the draft would add to a pinned one, each with its nearest ancestor there.
CREATE TABLE new_finds (key TEXT PRIMARY KEY, parent TEXT NOT NULL) WITHOUT ROWID;

-- Whether a link means "a part or a topic of", and the language model that chose it.
ALTER TABLE proposed_links ADD COLUMN topic INTEGER NOT NULL DEFAULT 0;
ALTER TABLE proposed_links ADD COLUMN model TEXT NOT NULL DEFAULT '';
ALTER TABLE outcomes ADD COLUMN topic INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outcomes ADD COLUMN model TEXT NOT NULL DEFAULT '';
ALTER TABLE released_links ADD COLUMN topic INTEGER NOT NULL DEFAULT 0;

DROP INDEX links;
CREATE INDEX links ON outcomes (narrower, broader, confidence, basis, documents, accepted, topic, model, status)
WHERE status = 'linked';

-- Kept for good, in zlib: each outline that was exported, and the whole tree of that moment in the same form.
CREATE TABLE exported_outlines (stamp TEXT PRIMARY KEY, outline BLOB NOT NULL, tree BLOB NOT NULL);
