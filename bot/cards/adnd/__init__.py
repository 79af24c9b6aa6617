"""The wording of AD&D."""
