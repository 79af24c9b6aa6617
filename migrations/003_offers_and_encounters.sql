-- Format 3, with format_3.py. An offer to spend Luck is in the situation, where an undo brings it back, and how the
-- action would have gone is with its log entry: a list of bot.model.record.Alternative.

ALTER TABLE entry ADD alternatives TEXT;

UPDATE campaign SET hosting = json_remove(hosting, '$.second_chances') WHERE json_valid(hosting);

CREATE TABLE encounter (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    key      TEXT NOT NULL,
    data     TEXT NOT NULL,       -- JSON: rules.campaign.Encounter
    UNIQUE (campaign, key)
);

-- What a GM has been asked a question about, such as a paste with an unclear value. Only the last few are kept.
CREATE TABLE draft (
    campaign INTEGER NOT NULL REFERENCES campaign ON DELETE CASCADE,
    id       INTEGER NOT NULL,    -- the interaction that asked
    data     TEXT NOT NULL,
    UNIQUE (campaign, id)
);
