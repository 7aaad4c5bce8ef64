"""The stages of a run, in order: load, clean, rate, build, audit, publish."""
