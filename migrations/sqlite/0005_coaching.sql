-- What the coach remembers: each game's accuracy, a player's puzzles, and previewed replays.

-- A game that has been reviewed, or searched for puzzles.
CREATE TABLE studies (
    player_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    -- The game as it was then. Undo can take a lost game on to another ending.
    moves INTEGER NOT NULL,
    score INTEGER NOT NULL,
    -- In whole percent. NULL until a review finds enough to judge.
    accuracy INTEGER,
    -- The search for puzzles works back from the end, and has this many moves to go.
    unsearched INTEGER NOT NULL,
    PRIMARY KEY (player_id, game_id)
) WITHOUT ROWID;

CREATE TABLE puzzles (
    player_id INTEGER NOT NULL,
    -- The cells' ranks, in hexadecimal.
    board TEXT NOT NULL,
    -- NULL for a game that the bot played.
    game_id INTEGER,
    score INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    played TEXT NOT NULL,
    -- JSON: the points to come after each legal move.
    worths TEXT NOT NULL,
    fair INTEGER NOT NULL,
    -- When the player last saw its answer, in a review or a verdict.
    revealed_at INTEGER NOT NULL DEFAULT 0,
    -- When it was last missed, and when it was solved.
    missed_at INTEGER,
    solved_at INTEGER,
    PRIMARY KEY (player_id, board)
) WITHOUT ROWID;

-- A replay as its player saw it, so that Post sends that one, and once.
CREATE TABLE previews (
    id INTEGER NOT NULL PRIMARY KEY,
    player_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL,
    theme TEXT NOT NULL,
    posted INTEGER NOT NULL,
    letters TEXT NOT NULL
);
CREATE INDEX previews_by_player ON previews (player_id, id);
