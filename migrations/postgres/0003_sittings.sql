-- The web board has no interaction to say who is playing, so each link's details are kept for a day.
-- Tokens are signed and name a row here. None is stored, and deleting the row ends them all.

CREATE TABLE sittings (
    id BIGINT NOT NULL PRIMARY KEY,
    player_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    server_id BIGINT,
    channel_id BIGINT NOT NULL,
    mode TEXT NOT NULL,
    scope BIGINT NOT NULL,
    locale TEXT NOT NULL,
    -- The Activity that it was launched in, if any.
    instance TEXT,
    ends_at BIGINT NOT NULL
);
CREATE INDEX sittings_by_player ON sittings (player_id);
