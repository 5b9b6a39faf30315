"""The messages, buttons and wording that the extensions share."""
