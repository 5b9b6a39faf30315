-- Listing games by their end, and opening one on the analysis board.

-- When a new game took its place. NULL for those that were replaced before this was kept.
ALTER TABLE games ADD COLUMN replaced_at BIGINT;
-- Whether the coach has gone over a lost game since it was last saved. Undo then counts as a hint.
ALTER TABLE games ADD COLUMN studied BIGINT NOT NULL DEFAULT 0;

-- The past game that a link opens. NULL for one that opens the game being played.
ALTER TABLE sittings ADD COLUMN game_id BIGINT;
