-- The links that a change accepted while no other links implied them. Later text puts no concept between their ends.
CREATE TABLE direct_links (
    change INTEGER NOT NULL REFERENCES changes,
    subject TEXT NOT NULL,
    object TEXT NOT NULL,
    PRIMARY KEY (change, subject, object)
) WITHOUT ROWID;

-- Of the earlier ones, those that are links now. If the concept has an unreviewed parent too, it might lose that one.
INSERT OR IGNORE INTO direct_links
SELECT change, subject, object FROM decisions JOIN outcomes ON (narrower, broader) = (subject, object)
WHERE kind IN ('right', 'instance') AND status = 'linked' AND NOT EXISTS (
    SELECT 1 FROM outcomes other WHERE other.narrower = subject AND other.status = 'linked' AND NOT other.accepted
);

-- What a link needed then, to tell what a surer tree leaves out from what the text has lost.
ALTER TABLE releases ADD COLUMN min_confidence REAL NOT NULL DEFAULT 0.7;
UPDATE releases SET min_confidence = coalesce((SELECT json_extract(settings, '$.min_confidence') FROM view), 0.7);
