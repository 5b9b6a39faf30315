-- A ranking has to know when a game was begun, and what a manager has removed. A server's data goes
-- some time after the bot does.

-- A game is begun by its first click, not by the deal. Older games have only the deal to go by.
ALTER TABLE games ADD COLUMN first_click_id BIGINT;
ALTER TABLE games ADD COLUMN first_clicked_at BIGINT NOT NULL DEFAULT 0;
UPDATE games SET first_click_id = id, first_clicked_at = started_at
WHERE live = 1 AND moves + undos > 0;
CREATE INDEX games_by_challenge ON games (mode, scope) WHERE closes_at IS NOT NULL;
CREATE INDEX members_by_server ON members (server_id);

CREATE TABLE removals (
    server_id BIGINT NOT NULL,
    -- 0 for a reset, which is of everyone.
    player_id BIGINT NOT NULL,
    -- The id of the manager's click. Games begun before it do not rank. A ban is the largest id.
    ranks_from BIGINT NOT NULL,
    -- 1 while a reset's scores are being deleted.
    clearing BIGINT NOT NULL,
    PRIMARY KEY (server_id, player_id)
);
CREATE INDEX removals_by_player ON removals (player_id, clearing);

-- The servers that the bot has been added to.
CREATE TABLE installs (
    server_id BIGINT NOT NULL PRIMARY KEY,
    -- NULL while the bot is there. Then, when it was removed or last used there.
    idle_since BIGINT
);
CREATE INDEX installs_by_idleness ON installs (idle_since);
CREATE INDEX duels_by_server ON duels (server_id);
