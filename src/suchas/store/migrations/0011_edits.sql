-- Part of the draft: terms that may have one meaning.
CREATE TABLE synonyms (
    key TEXT NOT NULL,
    same_as TEXT NOT NULL,
    confidence REAL NOT NULL,
    reason TEXT NOT NULL,
    document TEXT NOT NULL,
    sentence TEXT NOT NULL,
    PRIMARY KEY (key, same_as)
) WITHOUT ROWID;

CREATE INDEX pairs_by_broader ON pairs (broader);
CREATE INDEX terms_by_label ON terms (label COLLATE NOCASE);

-- The proposed tree: what was chosen from the draft, before any decision. The decisions are replayed on it.
CREATE TABLE proposed_links (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    confidence REAL NOT NULL,
    basis TEXT NOT NULL,
    documents INTEGER NOT NULL,
    reason TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    PRIMARY KEY (narrower, broader)
) WITHOUT ROWID;

-- Its concepts that need no link to stay.
CREATE TABLE anchors (key TEXT PRIMARY KEY) WITHOUT ROWID;

-- Why a pair that is sure enough is no link in it.
CREATE TABLE passed_over (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (narrower, broader)
) WITHOUT ROWID;

-- Of the arranged tree: what the decisions made of each key. A key's rows are written again when this changes.
CREATE TABLE marks (key TEXT PRIMARY KEY, grouping TEXT NOT NULL, other TEXT NOT NULL) WITHOUT ROWID;

-- Whether the proposed tree is stored. For an older project it is worked out from its tree.
ALTER TABLE arrangement ADD COLUMN proposed INTEGER NOT NULL DEFAULT 0;

-- `shape` rises when links or labels change. The concepts' documents were counted when it was `counted`.
ALTER TABLE arrangement ADD COLUMN shape INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arrangement ADD COLUMN counted INTEGER NOT NULL DEFAULT 0;

-- What else a change did, one sentence a line; and the caller's name for it, so that it is stored only once.
ALTER TABLE changes ADD COLUMN effects TEXT NOT NULL DEFAULT '';
ALTER TABLE changes ADD COLUMN request TEXT;
CREATE UNIQUE INDEX changes_by_request ON changes (request) WHERE request IS NOT NULL;

ALTER TABLE released_concepts ADD COLUMN notes TEXT NOT NULL DEFAULT '{}';
ALTER TABLE released_concepts ADD COLUMN related TEXT NOT NULL DEFAULT '';

-- Earlier releases did not copy these. They had today's, unless a later change is about them.
WITH later (release, key, of_notes) AS MATERIALIZED (
    SELECT r.number, ends.value, d.kind IN ('definition', 'scopeNote')
    FROM releases r JOIN changes c ON c.time > r.time JOIN decisions d ON d.change = coalesce(c.about, c.id)
    JOIN json_each(json_array(d.subject, d.object)) ends
    WHERE d.kind IN ('definition', 'scopeNote', 'relate', 'unrelate', 'part')
)
UPDATE released_concepts AS old SET (notes, related) = (
    SELECT
        CASE WHEN (old.release, old.key, 1) IN later THEN '{}' ELSE notes END,
        CASE WHEN (old.release, old.key, 0) IN later THEN '' ELSE related END
    FROM concepts WHERE key = old.key
) WHERE key IN (SELECT key FROM concepts WHERE notes != '{}' OR related != '');
