"""From archived files to the facts of a run: what was loaded, what stands, and in which list."""
