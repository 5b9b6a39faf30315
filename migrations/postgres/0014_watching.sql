-- Watching a game or a race on the web.

ALTER TABLE preferences ADD COLUMN watchers INTEGER NOT NULL DEFAULT 1;

-- How many are watching each game or race through each process. It names nobody.
CREATE TABLE audiences (
    process BIGINT NOT NULL,
    subject BIGINT NOT NULL,
    watchers INTEGER NOT NULL,
    -- A process that has died stops counting then.
    until BIGINT NOT NULL,
    PRIMARY KEY (process, subject)
);
