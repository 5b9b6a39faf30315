-- A server chooses the hour of its results and its game channels, and each daily has a par.

-- In UTC.
ALTER TABLE servers ADD COLUMN post_hour BIGINT NOT NULL DEFAULT 0;
-- Their ids, with spaces between. With none, games are public in every channel.
ALTER TABLE servers ADD COLUMN game_channels TEXT NOT NULL DEFAULT '';
-- Like reported_day, for the champion's role, which waits for no post.
ALTER TABLE servers ADD COLUMN role_day BIGINT NOT NULL DEFAULT 0;
UPDATE servers SET role_day = reported_day;
CREATE INDEX servers_by_role_day ON servers (role_day);

-- Kept, so that a change to the bot that plays for it moves no league.
CREATE TABLE pars (
    day BIGINT NOT NULL PRIMARY KEY,
    points BIGINT NOT NULL
);
