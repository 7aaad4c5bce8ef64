"""One of our lists beside FIDE's or anybody's: who differs, by how much, and why."""
