"""One period under FIDE's rules."""
