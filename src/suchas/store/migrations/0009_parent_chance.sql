-- The chance that the broader term is the parent itself, where that was judged.
ALTER TABLE pairs ADD COLUMN parent REAL;
