-- Kept for good: the order that a person gave the top concepts. Any others follow.
CREATE TABLE top_order (key TEXT PRIMARY KEY, place INTEGER NOT NULL) WITHOUT ROWID;
