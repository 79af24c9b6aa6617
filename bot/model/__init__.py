"""What is stored beside the game: who runs it and where, the log, the outbox, and who sees what."""
