-- Kept for good: the id that each new concept was given in the style of the extended vocabulary.
CREATE TABLE minted (
    id TEXT PRIMARY KEY,
    concept TEXT NOT NULL       -- its id in the project
);

-- What was released before, under the user's own base for IRIs, keeps the id that it was published with.
INSERT INTO minted
SELECT DISTINCT id, id FROM released_concepts WHERE release IN (
    SELECT number FROM releases WHERE name != '' AND base_iri != 'https://example.org/taxonomy/'
) AND EXISTS (SELECT 1 FROM vocabulary);
