-- A server's calendar of events and game nights, its ping role, and posts that wait for a channel.

CREATE TABLE plans (
    id INTEGER NOT NULL PRIMARY KEY,
    server_id INTEGER NOT NULL,
    -- The next start.
    starts_at INTEGER NOT NULL,
    is_weekly INTEGER NOT NULL,
    -- How long it lasts.
    seconds INTEGER NOT NULL,
    -- An event has a name, and a game night has its race's rules.
    name TEXT NOT NULL,
    rules TEXT,
    -- The post that announced the next start.
    channel_id INTEGER,
    post_id INTEGER,
    -- 1 from when it is taken off the calendar until that post says so.
    is_removed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX plans_by_server ON plans (server_id);
CREATE INDEX plans_by_start ON plans (starts_at);

-- The role stays while pings are off, so that its members still have it when they are back on.
CREATE TABLE ping_roles (
    server_id INTEGER NOT NULL PRIMARY KEY,
    role_id INTEGER NOT NULL,
    is_on INTEGER NOT NULL
);

-- The server whose channel for posts it is waiting for. It then falls due early if that works again.
ALTER TABLE announcements ADD COLUMN waits_for INTEGER;
CREATE INDEX announcements_waiting ON announcements (waits_for) WHERE waits_for IS NOT NULL;

-- A game night's race has no host, and no channel until its lobby is posted. Its card's token is
-- empty, as the bot edits it with its own. It does not wait for a player's race in that channel.
ALTER TABLE races ADD COLUMN is_planned INTEGER NOT NULL DEFAULT 0;
DROP INDEX races_open;
CREATE INDEX races_open ON races (channel_id) WHERE is_settled = 0;
CREATE UNIQUE INDEX races_hosted ON races (channel_id) WHERE is_settled = 0 AND is_planned = 0;
