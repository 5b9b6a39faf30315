-- A row of `sittings` is now a link, which signs one browser in. Keys are signed and name a row of
-- `browsers`. None is stored, and deleting the row ends them all.

ALTER TABLE sittings ADD COLUMN browser_id INTEGER;
-- A random word from the browser that used the link, so that it can ask again if its key was lost.
ALTER TABLE sittings ADD COLUMN claimed_by TEXT;

CREATE TABLE browsers (
    id INTEGER NOT NULL PRIMARY KEY,
    player_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    locale TEXT NOT NULL,
    label TEXT NOT NULL,
    -- Where its scores go.
    server_id INTEGER,
    used_at INTEGER NOT NULL,
    ends_at INTEGER NOT NULL,
    -- The last press that was saved: its page, its number there, and the stamp that it led to.
    press_page INTEGER NOT NULL DEFAULT 0,
    press_number INTEGER NOT NULL DEFAULT 0,
    press_stamp INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX browsers_by_player ON browsers (player_id);

-- The servers where a player has used the bot while the web board was on.
CREATE TABLE used_servers (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    server_name TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    channel_name TEXT NOT NULL,
    used_at INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id)
);

-- Posts that a player has asked for on the web. The id is the subject of an announcement.
CREATE TABLE post_requests (
    id INTEGER NOT NULL PRIMARY KEY,
    player_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    server_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL
);
CREATE UNIQUE INDEX post_requests_once ON post_requests (player_id, kind, subject, channel_id);

-- Keys that are out name a sitting, and go on working until they expire.
INSERT INTO browsers (id, player_id, name, locale, label, server_id, used_at, ends_at)
SELECT id, player_id, name, locale, '', server_id, ends_at - 86400, ends_at FROM sittings;

INSERT INTO used_servers
SELECT player_id, server_id, name, '', channel_id, '', ends_at - 86400 FROM sittings
WHERE id IN (SELECT MAX(id) FROM sittings WHERE server_id IS NOT NULL GROUP BY player_id, server_id);
