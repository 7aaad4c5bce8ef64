"""The speed figures of the manual: `make bench`."""
