"""Interactions in and messages out: declaring commands, routing them, replying, and the one boundary for errors."""
