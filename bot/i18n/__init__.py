"""All wording goes through here, so that it can be said in the reader's language."""
