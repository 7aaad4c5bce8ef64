"""The routine around the lists: backups, what is handed out, and pruning."""
