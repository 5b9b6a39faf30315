-- Watching a game or a race on the web.

ALTER TABLE preferences ADD COLUMN watchers BIGINT NOT NULL DEFAULT 1;

-- How many are watching each game or race through each process. It names nobody.
CREATE TABLE audiences (
    process BIGINT NOT NULL,
    subject BIGINT NOT NULL,
    watchers BIGINT NOT NULL,
    -- A process that has died stops counting then.
    until BIGINT NOT NULL,
    PRIMARY KEY (process, subject)
);
