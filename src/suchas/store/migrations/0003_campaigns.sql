CREATE INDEX unsure_pairs ON outcomes (narrower, broader) WHERE verdict = 'unsure';
