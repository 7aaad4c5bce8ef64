"""The arithmetic of the regulation: frames and rules in, frames out, and no I/O."""
