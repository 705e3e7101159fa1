-- Kept for good.

CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    command TEXT NOT NULL,      -- the way in: build, harvest, organize or extend
    inputs TEXT NOT NULL,       -- JSON list
    options TEXT NOT NULL,      -- JSON: the settings that the user gave with the command
    settings TEXT NOT NULL,     -- JSON: all the settings used
    fingerprint TEXT NOT NULL,  -- of all that the draft depends on
    summary TEXT NOT NULL       -- JSON
);

-- Documents given as Python objects, which no file holds: gzipped JSON Lines.
CREATE TABLE given_texts (name TEXT PRIMARY KEY, content BLOB NOT NULL);

-- Rebuilds never empty these two, so a concept that vanishes and returns has its old id.
CREATE TABLE registry (key TEXT PRIMARY KEY, id TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE redirects (id TEXT PRIMARY KEY, target TEXT NOT NULL) WITHOUT ROWID;

-- The draft: replaced by each run that reads text. All of it refers to keys.

CREATE TABLE documents (name TEXT PRIMARY KEY, title TEXT NOT NULL, year INTEGER) WITHOUT ROWID;

CREATE TABLE terms (
    key TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    score REAL NOT NULL,
    frequency INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    variants TEXT NOT NULL,     -- one a line
    aliases TEXT NOT NULL,      -- one a line
    instance INTEGER NOT NULL,
    definition TEXT NOT NULL,
    salient INTEGER NOT NULL,
    kept INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX terms_by_score ON terms (score DESC, frequency DESC, key);

CREATE TABLE aliases (alias TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE pairs (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    confidence REAL NOT NULL,
    basis TEXT NOT NULL,
    documents INTEGER NOT NULL,
    reason TEXT NOT NULL,
    accepted INTEGER NOT NULL,
    PRIMARY KEY (narrower, broader)
) WITHOUT ROWID;

CREATE TABLE evidence (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    document TEXT NOT NULL,
    pattern TEXT NOT NULL,
    sentence TEXT NOT NULL,
    score REAL NOT NULL,
    page INTEGER,
    spans TEXT NOT NULL         -- start and end of the narrower term, the broader term and the pattern
);
CREATE INDEX evidence_by_pair ON evidence (narrower, broader);
CREATE INDEX evidence_by_broader ON evidence (broader);

CREATE TABLE patterns (pattern TEXT NOT NULL, round INTEGER NOT NULL, reliability REAL NOT NULL, pairs INTEGER NOT NULL);
