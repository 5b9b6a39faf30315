"""One gettext catalogue for each language but English, named by its code."""
