"""From the inbox to the archive and the raw tables."""
