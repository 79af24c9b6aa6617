"""The wording of Call of Cthulhu."""
