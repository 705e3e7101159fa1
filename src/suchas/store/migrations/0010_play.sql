-- The made-up side of a brick was taken for false, and some were true. It is now a filler, of which nothing is known.
ALTER TABLE foils RENAME TO fillers;
UPDATE campaign_pairs SET lot = 'filler', truth = NULL WHERE lot = 'foil';

-- The stored tree may hold a verdict that the players took back, so it is arranged again.
UPDATE arrangement SET revision = -1 WHERE EXISTS (
    SELECT 1 FROM decisions JOIN changes c ON c.id = change WHERE source = 'players' AND kind = 'unsure'
);
