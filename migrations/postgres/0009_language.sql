-- The language that a player has chosen, as a catalogue's code. With none, it is their Discord's.
ALTER TABLE preferences ADD COLUMN language TEXT;
