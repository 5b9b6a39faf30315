-- What the coach remembers: each game's accuracy, a player's puzzles, and previewed replays.

-- A game that has been reviewed, or searched for puzzles.
CREATE TABLE studies (
    player_id BIGINT NOT NULL,
    game_id BIGINT NOT NULL,
    -- The game as it was then. Undo can take a lost game on to another ending.
    moves BIGINT NOT NULL,
    score BIGINT NOT NULL,
    -- In whole percent. NULL until a review finds enough to judge.
    accuracy BIGINT,
    -- The search for puzzles works back from the end, and has this many moves to go.
    unsearched BIGINT NOT NULL,
    PRIMARY KEY (player_id, game_id)
);

CREATE TABLE puzzles (
    player_id BIGINT NOT NULL,
    -- The cells' ranks, in hexadecimal.
    board TEXT NOT NULL,
    -- NULL for a game that the bot played.
    game_id BIGINT,
    score BIGINT NOT NULL,
    moves BIGINT NOT NULL,
    played TEXT NOT NULL,
    -- JSON: the points to come after each legal move.
    worths TEXT NOT NULL,
    fair BIGINT NOT NULL,
    -- When the player last saw its answer, in a review or a verdict.
    revealed_at BIGINT NOT NULL DEFAULT 0,
    -- When it was last missed, and when it was solved.
    missed_at BIGINT,
    solved_at BIGINT,
    PRIMARY KEY (player_id, board)
);

-- A replay as its player saw it, so that Post sends that one, and once.
CREATE TABLE previews (
    id BIGINT NOT NULL PRIMARY KEY,
    player_id BIGINT NOT NULL,
    game_id BIGINT NOT NULL,
    theme TEXT NOT NULL,
    posted BIGINT NOT NULL,
    letters TEXT NOT NULL
);
CREATE INDEX previews_by_player ON previews (player_id, id);
