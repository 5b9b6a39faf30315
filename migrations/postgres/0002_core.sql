-- What follows from a move has to outlive the process that saved it, and some of it happens at a
-- set time.

-- The outbox: what has happened and has not been told yet.
CREATE TABLE announcements (
    kind TEXT NOT NULL,
    subject BIGINT NOT NULL,
    -- When it may be posted unprompted. With none, it waits for a player to ask.
    due_at BIGINT,
    claimed_until BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject)
);
INSERT INTO announcements (kind, subject)
SELECT 'duel', id FROM duels WHERE state = 'settled' AND posted = 0;

CREATE INDEX duels_by_deadline ON duels (deadline) WHERE state IN ('offered', 'playing');

-- Undoes the statement that calls it, if that statement's guard changed no row.
CREATE FUNCTION require_change(changed BIGINT) RETURNS VOID LANGUAGE plpgsql AS $$
BEGIN
    IF changed = 0 THEN
        RAISE serialization_failure
        USING MESSAGE = 'another process saved this game first; the bot will read it again';
    END IF;
END
$$;
