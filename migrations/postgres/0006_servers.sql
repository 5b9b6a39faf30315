-- A server has settings of its own, for posts and a champion's role, and can hold events.

-- Only servers whose manager has chosen something.
CREATE TABLE servers (
    server_id BIGINT NOT NULL PRIMARY KEY,
    -- Discord's locale for the server, as a post has no interaction to give it, and its own choice.
    locale TEXT NOT NULL,
    language TEXT,
    -- The last day whose results have been dealt with.
    reported_day BIGINT NOT NULL,
    channel_id BIGINT,
    -- How many posts in a row Discord has refused, and why it refused the last.
    refusals BIGINT NOT NULL DEFAULT 0,
    post_fault TEXT,
    role_id BIGINT,
    role_fault TEXT,
    -- The role that the bot has given, to whom, and for which week. Discord will not list holders.
    given_role_id BIGINT,
    champion_player_id BIGINT,
    champion_week TEXT
);
CREATE INDEX servers_by_day ON servers (reported_day);
CREATE INDEX servers_by_champion ON servers (champion_player_id) WHERE champion_player_id IS NOT NULL;
-- Results that wait for a player to ask pile up, and the scheduler must not read through them.
CREATE INDEX announcements_due ON announcements (kind, due_at, claimed_until);

-- An event's standings are in scores, and its games have its id as their scope.
CREATE TABLE events (
    id BIGINT NOT NULL PRIMARY KEY,
    server_id BIGINT NOT NULL,
    -- Counts a server's events, so that of two started at once, one is refused.
    number BIGINT NOT NULL,
    name TEXT NOT NULL,
    ends_at BIGINT NOT NULL,
    -- The post that announced it, which is edited when it ends.
    channel_id BIGINT,
    post_id BIGINT
);
CREATE UNIQUE INDEX events_by_server ON events (server_id, number);
