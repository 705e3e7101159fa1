-- A proposal of `extend` that nobody had accepted is no part of a release. It is copied only so that `diff` knows it.
ALTER TABLE released_concepts ADD COLUMN waiting INTEGER NOT NULL DEFAULT 0;
ALTER TABLE released_links ADD COLUMN waiting INTEGER NOT NULL DEFAULT 0;
