"""Call of Cthulhu 7th edition, by Chaosium: hit points, wounds and healing."""
