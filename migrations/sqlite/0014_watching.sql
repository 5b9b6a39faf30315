-- Watching a game or a race on the web.

ALTER TABLE preferences ADD COLUMN watchers INTEGER NOT NULL DEFAULT 1;

-- How many are watching each game or race through each process. It names nobody.
CREATE TABLE audiences (
    process INTEGER NOT NULL,
    subject INTEGER NOT NULL,
    watchers INTEGER NOT NULL,
    -- A process that has died stops counting then.
    until INTEGER NOT NULL,
    PRIMARY KEY (process, subject)
);
