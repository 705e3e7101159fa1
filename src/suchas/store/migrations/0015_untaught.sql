-- Where verdicts have moved a pair's two chances, these are the judge's own.
ALTER TABLE pairs ADD COLUMN untaught_confidence REAL;
ALTER TABLE pairs ADD COLUMN untaught_parent REAL;

-- Part of the draft: a digest of the verdicts that have taught it, if any have.
CREATE TABLE taught (verdicts TEXT NOT NULL);
