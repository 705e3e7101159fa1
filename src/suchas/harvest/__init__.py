"""From a root and a seed to its members, by asking a source for phrases."""
