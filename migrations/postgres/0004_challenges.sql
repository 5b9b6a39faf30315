-- Challenges are played for points, and a duel says where it is shown and how it was dropped.

-- Copies of what is in state, for queries.
ALTER TABLE games ADD COLUMN rules TEXT NOT NULL DEFAULT 'classic';
ALTER TABLE games ADD COLUMN points BIGINT NOT NULL DEFAULT 0;

-- A day that anyone has begun keeps the classic rules, so that no ranking mixes two kinds.
INSERT INTO meta (name, value)
SELECT 'last_classic_daily', CAST(scope AS TEXT) FROM games WHERE mode = 'daily'
ORDER BY scope DESC LIMIT 1;

ALTER TABLE duels ADD COLUMN rules TEXT NOT NULL DEFAULT 'classic';
-- Where the challenge was made, and its public card there. Older duels have neither.
ALTER TABLE duels ADD COLUMN channel_id BIGINT;
ALTER TABLE duels ADD COLUMN card_id BIGINT;
-- Declined, withdrawn or lapsed.
ALTER TABLE duels ADD COLUMN dropped TEXT;
