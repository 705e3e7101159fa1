"""`suchas serve`: a JSON API, and pages of plain ES modules that use it."""
