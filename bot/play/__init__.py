"""Playing a campaign: locking it, who may do what, the one commit, undo, the live clock and erasure."""
