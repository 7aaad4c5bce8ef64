"""The web office. It writes files into the inbox, and asks the API for everything else."""
