-- The first schema: games and their moves, leaderboards, duels and preferences.
-- Times are Unix seconds. A column that names a person ends in player_id.

-- Facts about this install: the daily's secret, and which commands Discord has been sent.
CREATE TABLE meta (
    name TEXT NOT NULL PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE preferences (
    player_id INTEGER NOT NULL PRIMARY KEY,
    theme TEXT NOT NULL DEFAULT 'classic',
    style TEXT NOT NULL DEFAULT 'picture',
    private INTEGER NOT NULL DEFAULT 0,
    duels INTEGER NOT NULL DEFAULT 1
);

CREATE TABLE games (
    id INTEGER NOT NULL PRIMARY KEY,
    mode TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    scope INTEGER NOT NULL,
    live INTEGER NOT NULL,
    damaged INTEGER NOT NULL DEFAULT 0,
    size INTEGER NOT NULL,
    record INTEGER NOT NULL,
    started_at INTEGER NOT NULL,
    closes_at INTEGER,
    revision INTEGER NOT NULL,
    -- Copies of what is in state, for queries.
    score INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    is_over INTEGER NOT NULL,
    peak INTEGER NOT NULL,
    top_tile INTEGER NOT NULL,
    undos INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    hint TEXT,
    message_id INTEGER,
    click_id INTEGER,
    clicked_at INTEGER NOT NULL DEFAULT 0,
    -- Who moved a co-op board last.
    mover_player_id INTEGER,
    mover_name TEXT,
    mover_server_id INTEGER,
    state BLOB NOT NULL
);
CREATE UNIQUE INDEX games_live ON games (player_id, mode, scope) WHERE live = 1;
CREATE INDEX games_by_seat ON games (player_id, mode, scope);
CREATE INDEX games_by_mover ON games (mover_player_id) WHERE mover_player_id IS NOT NULL;

-- Runs of moves that undo can no longer reach. The latest moves are in games.state.
CREATE TABLE moves (
    game_id INTEGER NOT NULL,
    first_move INTEGER NOT NULL,
    letters TEXT NOT NULL,
    PRIMARY KEY (game_id, first_move)
) WITHOUT ROWID;

-- A player's name in each server, as it was when they last played there.
CREATE TABLE members (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (player_id, server_id)
) WITHOUT ROWID;

CREATE TABLE scores (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    ladder TEXT NOT NULL,
    score INTEGER NOT NULL,
    tile INTEGER NOT NULL,
    -- The id of the click that made the score. Ids grow with time, so the lower wins a tie.
    reached INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id, ladder)
) WITHOUT ROWID;
CREATE INDEX scores_ranked ON scores (server_id, ladder, score DESC, reached, player_id);

CREATE TABLE duels (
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
    posted INTEGER NOT NULL
);
CREATE INDEX duels_by_challenger ON duels (challenger_player_id);
CREATE INDEX duels_by_opponent ON duels (opponent_player_id);
-- One open duel for a pair in a server, whoever made the challenge.
CREATE UNIQUE INDEX duels_open ON duels (
    server_id,
    (CASE WHEN challenger_player_id < opponent_player_id THEN opponent_player_id ELSE challenger_player_id END),
    (CASE WHEN challenger_player_id < opponent_player_id THEN challenger_player_id ELSE opponent_player_id END)
) WHERE state IN ('offered', 'playing');
