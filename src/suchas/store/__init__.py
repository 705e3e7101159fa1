"""project.db: its schema, migrations and queries."""
