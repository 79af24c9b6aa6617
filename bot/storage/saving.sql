-- Saving a record is one INSERT into this view, and so one trip to the connection's thread where it would take five.
-- It is temporary: it belongs to the connection, and not to the stored format.

CREATE TEMP VIEW saving (
    campaign, wake_at, hosting,
    situation,                                                   -- null if it has not changed
    sheets,                                                      -- JSON: by id, each that has changed; null removes it
    number, at, clock, actor, subjects, report, stored, alternatives,  -- of the log entry, if there is one
    slot, position, entry, live, undo, redo                      -- of the undo step, likewise
) AS VALUES (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

CREATE TEMP TRIGGER save INSTEAD OF INSERT ON saving BEGIN
    UPDATE campaign SET wake_at = NEW.wake_at, hosting = NEW.hosting, situation = ifnull(NEW.situation, situation)
        WHERE id = NEW.campaign;

    INSERT INTO combatant SELECT NEW.campaign, key, value FROM json_each(NEW.sheets) WHERE value NOTNULL
        ON CONFLICT (campaign, id) DO UPDATE SET sheet = excluded.sheet;
    DELETE FROM combatant
        WHERE campaign = NEW.campaign AND id IN (SELECT key + 0 FROM json_each(NEW.sheets) WHERE value ISNULL);

    INSERT INTO entry
        SELECT NEW.campaign, NEW.number, NEW.at, NEW.clock, NEW.actor, NEW.subjects, NEW.report, NEW.stored,
            NEW.alternatives
        WHERE NEW.number NOTNULL;

    INSERT INTO step SELECT NEW.campaign, NEW.slot, NEW.position, NEW.entry, NEW.live, NEW.undo, NEW.redo
        WHERE NEW.position NOTNULL
        ON CONFLICT (campaign, slot) DO UPDATE
        SET (position, entry, live, undo, redo) = (NEW.position, NEW.entry, NEW.live, NEW.undo, NEW.redo);
END;
