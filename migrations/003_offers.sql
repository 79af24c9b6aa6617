-- Format 3, with format_3.py. An offer to spend Luck is in the situation, where an undo brings it back, and how the
-- action would have gone is with its log entry: a list of bot.model.record.Alternative.

ALTER TABLE entry ADD alternatives TEXT;

UPDATE campaign SET hosting = json_remove(hosting, '$.second_chances') WHERE json_valid(hosting);
