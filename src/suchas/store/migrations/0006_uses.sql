-- Where labels stand in the corpus: replaced with the draft. See terms/spotting.py.

CREATE TABLE spotted_phrases (phrases BLOB NOT NULL);   -- one row: all that were looked for, one a line, in zlib
CREATE TABLE spotted_documents (number INTEGER PRIMARY KEY, name TEXT NOT NULL);

-- A row for each shard.
CREATE TABLE spots (
    documents BLOB NOT NULL,    -- their numbers, as 32-bit little-endian integers
    stretches BLOB NOT NULL,    -- Parquet
    postings BLOB NOT NULL      -- Parquet
);

-- These two belong to the arranged tree.

-- In zlib, as 32-bit little-endian integers: the gaps between the documents' numbers, then the uses in each.
CREATE TABLE concept_documents (key TEXT PRIMARY KEY, documents BLOB NOT NULL);

-- Abbreviations that mean their concept only in some documents.
CREATE TABLE local_labels (key TEXT NOT NULL, label TEXT NOT NULL, PRIMARY KEY (key, label)) WITHOUT ROWID;
