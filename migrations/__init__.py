"""Numbered SQL scripts. The database's `user_version` is the number of the last one applied."""
