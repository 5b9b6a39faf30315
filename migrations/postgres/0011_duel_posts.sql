-- The outbox alone says whether a duel's result is still to be posted.
ALTER TABLE duels DROP COLUMN posted;
