"""One file a vocabulary or table format."""
