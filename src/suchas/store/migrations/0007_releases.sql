-- Kept for good, but for number 0: the taxonomy as the last build found it.

CREATE TABLE releases (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    time TEXT NOT NULL,
    author TEXT NOT NULL,
    concepts INTEGER NOT NULL,
    links INTEGER NOT NULL,
    base_iri TEXT NOT NULL
);

CREATE TABLE released_concepts (
    release INTEGER NOT NULL REFERENCES releases,
    id TEXT NOT NULL,
    key TEXT NOT NULL,
    label TEXT NOT NULL,
    other_labels TEXT NOT NULL, -- one a line
    instance INTEGER NOT NULL,
    supported INTEGER NOT NULL,
    PRIMARY KEY (release, key)
) WITHOUT ROWID;

CREATE TABLE released_links (
    release INTEGER NOT NULL REFERENCES releases,
    narrower TEXT NOT NULL,     -- keys
    broader TEXT NOT NULL,
    basis TEXT NOT NULL,
    PRIMARY KEY (release, narrower, broader)
) WITHOUT ROWID;

-- Of the arranged tree: the concepts that the text has no term or no place for.
CREATE TABLE unsupported (key TEXT PRIMARY KEY) WITHOUT ROWID;
