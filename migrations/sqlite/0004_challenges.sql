-- Challenges are played for points, a daily is shared once, and a duel's card follows the duel.

-- Copies of what is in state, for queries.
ALTER TABLE games ADD COLUMN rules TEXT NOT NULL DEFAULT 'classic';
ALTER TABLE games ADD COLUMN points INTEGER NOT NULL DEFAULT 0;

-- A day that anyone has begun keeps the classic rules, so that no ranking mixes two kinds.
INSERT INTO meta (name, value)
SELECT 'last_classic_daily', CAST(scope AS TEXT) FROM games WHERE mode = 'daily'
ORDER BY scope DESC LIMIT 1;

ALTER TABLE duels ADD COLUMN rules TEXT NOT NULL DEFAULT 'classic';
-- Where the challenge was made, and its public card there. Older duels have neither.
ALTER TABLE duels ADD COLUMN channel_id INTEGER;
ALTER TABLE duels ADD COLUMN card_id INTEGER;
-- What that card shows, and in which language.
ALTER TABLE duels ADD COLUMN card_state TEXT;
ALTER TABLE duels ADD COLUMN card_locale TEXT;
-- Declined, withdrawn or lapsed.
ALTER TABLE duels ADD COLUMN dropped TEXT;
CREATE INDEX duels_outdated ON duels (id) WHERE card_state <> state;

-- Each channel in which a player has shared a day's result.
CREATE TABLE shares (
    player_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    PRIMARY KEY (player_id, day, channel_id)
) WITHOUT ROWID;
