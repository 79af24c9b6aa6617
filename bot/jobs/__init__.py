"""Work that nobody asked for just now: the outbox, the board, and the poll that starts them."""
