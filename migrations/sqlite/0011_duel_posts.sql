-- The outbox alone says whether a duel's result is still to be posted. SQLite before 3.35 cannot
-- drop a column, so the table is made again.
CREATE TABLE new_duels (
    id INTEGER NOT NULL PRIMARY KEY,
    -- 0 in a group chat.
    server_id INTEGER NOT NULL,
    seed BLOB NOT NULL,
    challenger_player_id INTEGER,
    challenger_name TEXT NOT NULL,
    challenger_score INTEGER,
    opponent_player_id INTEGER,
    opponent_name TEXT NOT NULL,
    opponent_score INTEGER,
    deadline INTEGER NOT NULL,
    state TEXT NOT NULL,
    rules TEXT NOT NULL DEFAULT 'classic',
    channel_id INTEGER,
    card_id INTEGER,
    card_state TEXT,
    card_locale TEXT,
    dropped TEXT
);
INSERT INTO new_duels
SELECT id, server_id, seed, challenger_player_id, challenger_name, challenger_score,
    opponent_player_id, opponent_name, opponent_score, deadline, state,
    rules, channel_id, card_id, card_state, card_locale, dropped
FROM duels;
DROP TABLE duels;
ALTER TABLE new_duels RENAME TO duels;

CREATE INDEX duels_by_server ON duels (server_id);
CREATE INDEX duels_by_deadline ON duels (deadline) WHERE state IN ('offered', 'playing');
CREATE INDEX duels_outdated ON duels (id) WHERE card_state <> state;
CREATE INDEX duels_by_challenger ON duels (challenger_player_id);
CREATE INDEX duels_by_opponent ON duels (opponent_player_id);
-- One open duel for a pair in a server, whoever made the challenge.
CREATE UNIQUE INDEX duels_open ON duels (
    server_id,
    (CASE WHEN challenger_player_id < opponent_player_id THEN opponent_player_id ELSE challenger_player_id END),
    (CASE WHEN challenger_player_id < opponent_player_id THEN challenger_player_id ELSE opponent_player_id END)
) WHERE state IN ('offered', 'playing');
