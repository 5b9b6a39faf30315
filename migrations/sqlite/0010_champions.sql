-- The champion's role must give no power in a hidden channel, and cost nobody a role that they had.

-- The role that the bot has created.
ALTER TABLE servers ADD COLUMN own_role_id INTEGER;
-- Whether the bot has given the champion the role, is giving it, or found that they had it.
ALTER TABLE servers ADD COLUMN champion_hold TEXT NOT NULL DEFAULT 'given';
-- Only a server's own shard is told of its hidden channels, and any process may give the role.
ALTER TABLE servers ADD COLUMN sees_every_channel INTEGER NOT NULL DEFAULT 0;

-- Roles that were replaced, and that the bot could not take back.
CREATE TABLE unreturned_roles (
    server_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    role_id INTEGER NOT NULL,
    PRIMARY KEY (server_id, player_id, role_id)
) WITHOUT ROWID;
CREATE INDEX unreturned_roles_by_player ON unreturned_roles (player_id);
