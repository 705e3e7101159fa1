ALTER TABLE evidence ADD COLUMN section TEXT NOT NULL DEFAULT '';

-- Part of the draft: what a source of background knowledge says for a pair. `chain` has a label a line.
CREATE TABLE backing (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    source TEXT NOT NULL,
    sense TEXT NOT NULL,
    chain TEXT NOT NULL,
    PRIMARY KEY (narrower, broader, source)
) WITHOUT ROWID;

-- Part of the draft: the concept of a vocabulary, given as knowledge, that a term seems to mean.
CREATE TABLE close_matches (
    key TEXT NOT NULL,
    source TEXT NOT NULL,
    id TEXT NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (key, source)
) WITHOUT ROWID;

CREATE INDEX edited_terms_by_target ON edited_terms (target);

-- Of the arranged tree: its top concepts, by how much each branch is the subject of the text.
CREATE TABLE subject_order (key TEXT PRIMARY KEY, place INTEGER NOT NULL) WITHOUT ROWID;

CREATE VIEW top_places AS
SELECT key, place FROM top_order UNION ALL
SELECT key, place + (SELECT count(*) FROM top_order) FROM subject_order WHERE key NOT IN (SELECT key FROM top_order);
