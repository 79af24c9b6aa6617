"""SQLite. All SQL is in this package and in `migrations`."""
