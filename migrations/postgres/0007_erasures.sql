-- A write that was decided before a player's erase must not land after it. Many players share each
-- slot, so that no row here is a record of one.

CREATE TABLE erasures (
    slot BIGINT NOT NULL PRIMARY KEY,
    -- In Unix nanoseconds, or 0 if there has been no erase.
    erased_at BIGINT NOT NULL
);
