-- What follows from a move has to outlive the process that saved it, and some of it happens at a
-- set time.

-- The outbox: what has happened and has not been told yet.
CREATE TABLE announcements (
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    -- When it may be posted unprompted. With none, it waits for a player to ask.
    due_at INTEGER,
    claimed_until INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, subject)
) WITHOUT ROWID;
INSERT INTO announcements (kind, subject)
SELECT 'duel', id FROM duels WHERE state = 'settled' AND posted = 0;

CREATE INDEX duels_by_deadline ON duels (deadline) WHERE state IN ('offered', 'playing');
