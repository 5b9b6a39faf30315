-- Races, boards in chat that follow the web, and posts of a server's records.

-- Each racer's board is a row of `games`, whose scope is the race's id.
CREATE TABLE races (
    id BIGINT NOT NULL PRIMARY KEY,
    -- 0 outside a server.
    server_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    rules TEXT NOT NULL,
    seed BYTEA NOT NULL,
    state TEXT NOT NULL,
    opens_at BIGINT NOT NULL,
    ends_at BIGINT NOT NULL,
    is_settled BIGINT NOT NULL DEFAULT 0,
    revision BIGINT NOT NULL DEFAULT 0,
    -- The race's card. The token is its interaction's, and is kept only while the card can change.
    card_id BIGINT,
    card_locale TEXT,
    card_token TEXT
);
CREATE UNIQUE INDEX races_open ON races (channel_id) WHERE is_settled = 0;
CREATE INDEX races_by_server ON races (server_id, is_settled);
CREATE INDEX races_with_token ON races (id) WHERE card_token IS NOT NULL;

CREATE TABLE racers (
    player_id BIGINT NOT NULL,
    race_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    -- The id of the click with which they joined.
    joined BIGINT NOT NULL,
    is_host BIGINT NOT NULL,
    -- Tenths of a second from the start to their finish.
    tenths BIGINT,
    -- Written when the race is settled. Only a race of two or more is won.
    place BIGINT,
    won BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (player_id, race_id)
);
CREATE INDEX racers_by_race ON racers (race_id);

-- The message that last showed each game, which follows it while it is played on the web.
CREATE TABLE chat_boards (
    player_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    scope BIGINT NOT NULL,
    name TEXT NOT NULL,
    locale TEXT NOT NULL,
    server_id BIGINT,
    channel_id BIGINT NOT NULL,
    message_id BIGINT NOT NULL,
    is_private BIGINT NOT NULL,
    -- Whether the bot can edit it without the token.
    is_reachable BIGINT NOT NULL,
    -- The interaction that showed it. Its token is deleted when it expires.
    shown_at BIGINT NOT NULL,
    was_clicked BIGINT NOT NULL,
    token TEXT,
    PRIMARY KEY (player_id, mode, scope)
);
CREATE INDEX chat_boards_with_token ON chat_boards (shown_at) WHERE token IS NOT NULL;

-- A best score is posted if the id of its click is larger than this. With NULL, none is.
ALTER TABLE servers ADD COLUMN records_after BIGINT;
CREATE INDEX servers_with_records ON servers (records_after) WHERE records_after IS NOT NULL;
