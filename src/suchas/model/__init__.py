"""The nouns. Nothing here imports the rest of suchas, or any heavy library."""
