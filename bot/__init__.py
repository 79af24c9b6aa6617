"""Everything that touches the world: Discord, SQLite, files and real time."""
