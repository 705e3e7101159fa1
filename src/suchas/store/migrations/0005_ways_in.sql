-- What cannot be had again, or only at a price.

-- Each reply of a remote source, as JSON: its snippets, its count, and whether it has a further page.
CREATE TABLE replies (
    source TEXT NOT NULL,       -- the service and its address
    phrase TEXT NOT NULL,
    page INTEGER NOT NULL,
    reply TEXT NOT NULL,
    PRIMARY KEY (source, phrase, page)
);

-- The vocabulary that `extend` was given: the file's name and its very bytes.
CREATE TABLE vocabulary (only_row INTEGER PRIMARY KEY CHECK (only_row = 1), name TEXT NOT NULL, content BLOB NOT NULL);

-- The key of each of its concepts, with the concept's IRI or id there.
CREATE TABLE imported (key TEXT PRIMARY KEY, id TEXT NOT NULL) WITHOUT ROWID;

-- Other labels that the text has for them.
CREATE TABLE label_proposals (
    key TEXT NOT NULL,
    label TEXT NOT NULL,
    confidence REAL NOT NULL,
    documents INTEGER NOT NULL,
    document TEXT NOT NULL,
    sentence TEXT NOT NULL,
    PRIMARY KEY (key, label)
) WITHOUT ROWID;
