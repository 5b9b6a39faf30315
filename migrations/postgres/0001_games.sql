-- The first schema: games and their moves, leaderboards, duels and preferences.
-- Times are Unix seconds. A column that names a person ends in player_id.

-- Facts about this install: the daily's secret, and which commands Discord has been sent.
CREATE TABLE meta (
    name TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE preferences (
    player_id BIGINT NOT NULL PRIMARY KEY,
    theme TEXT NOT NULL DEFAULT 'classic',
    style TEXT NOT NULL DEFAULT 'picture',
    private BIGINT NOT NULL DEFAULT 0,
    duels BIGINT NOT NULL DEFAULT 1
);

CREATE TABLE games (
    id BIGINT NOT NULL PRIMARY KEY,
    mode TEXT NOT NULL,
    player_id BIGINT NOT NULL,
    scope BIGINT NOT NULL,
    live BIGINT NOT NULL,
    damaged BIGINT NOT NULL DEFAULT 0,
    size BIGINT NOT NULL,
    record BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    closes_at BIGINT,
    revision BIGINT NOT NULL,
    -- Copies of what is in state, for queries.
    score BIGINT NOT NULL,
    moves BIGINT NOT NULL,
    is_over BIGINT NOT NULL,
    peak BIGINT NOT NULL,
    top_tile BIGINT NOT NULL,
    undos BIGINT NOT NULL,
    hints BIGINT NOT NULL,
    hint TEXT,
    message_id BIGINT,
    click_id BIGINT,
    clicked_at BIGINT NOT NULL DEFAULT 0,
    -- Who moved a co-op board last.
    mover_player_id BIGINT,
    mover_name TEXT,
    mover_server_id BIGINT,
    state BYTEA NOT NULL
) WITH (fillfactor = 70, toast_tuple_target = 8160); -- Every move rewrites its row: keep that cheap.
CREATE UNIQUE INDEX games_live ON games (player_id, mode, scope) WHERE live = 1;
CREATE INDEX games_by_seat ON games (player_id, mode, scope);
CREATE INDEX games_by_mover ON games (mover_player_id) WHERE mover_player_id IS NOT NULL;

-- Runs of moves that undo can no longer reach. The latest moves are in games.state.
CREATE TABLE moves (
    game_id BIGINT NOT NULL,
    first_move BIGINT NOT NULL,
    letters TEXT NOT NULL,
    PRIMARY KEY (game_id, first_move)
);

-- A player's name in each server, as it was when they last played there.
CREATE TABLE members (
    player_id BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (player_id, server_id)
);

CREATE TABLE scores (
    player_id BIGINT NOT NULL,
    server_id BIGINT NOT NULL,
    ladder TEXT NOT NULL,
    score BIGINT NOT NULL,
    tile BIGINT NOT NULL,
    -- The id of the click that made the score. Ids grow with time, so the lower wins a tie.
    reached BIGINT NOT NULL,
    PRIMARY KEY (player_id, server_id, ladder)
);
CREATE INDEX scores_ranked ON scores (server_id, ladder, score DESC, reached, player_id);

CREATE TABLE duels (
    id BIGINT NOT NULL PRIMARY KEY,
    -- 0 in a group chat.
    server_id BIGINT NOT NULL,
    seed BYTEA NOT NULL,
    challenger_player_id BIGINT,
    challenger_name TEXT NOT NULL,
    challenger_score BIGINT,
    opponent_player_id BIGINT,
    opponent_name TEXT NOT NULL,
    opponent_score BIGINT,
    deadline BIGINT NOT NULL,
    state TEXT NOT NULL,
    posted BIGINT NOT NULL
);
CREATE INDEX duels_by_challenger ON duels (challenger_player_id);
CREATE INDEX duels_by_opponent ON duels (opponent_player_id);
-- One open duel for a pair in a server, whoever made the challenge.
CREATE UNIQUE INDEX duels_open ON duels (
    server_id,
    (CASE WHEN challenger_player_id < opponent_player_id THEN opponent_player_id ELSE challenger_player_id END),
    (CASE WHEN challenger_player_id < opponent_player_id THEN challenger_player_id ELSE opponent_player_id END)
) WHERE state IN ('offered', 'playing');
