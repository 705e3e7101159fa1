-- Of the draft: the chance that an editor would keep a term, and would put one term above another or directly above it.
ALTER TABLE terms ADD COLUMN wanted REAL;

CREATE TABLE placings (
    narrower TEXT NOT NULL,
    broader TEXT NOT NULL,
    above REAL NOT NULL,
    parent REAL NOT NULL,
    PRIMARY KEY (narrower, broader)
) WITHOUT ROWID;

-- A tree now has a limited size by default. One that had no limit keeps its size in later builds.
UPDATE runs SET options = json_set(options, '$.max_concepts', 'all')
WHERE id = (SELECT max(id) FROM runs)
    AND command IN ('build', 'extend')
    AND coalesce(json_extract(settings, '$.method'), 'default') = 'default'
    AND (SELECT json_extract(settings, '$.max_concepts') FROM view) IS NULL;
