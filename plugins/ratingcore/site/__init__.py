"""The public pages: static files that any web server can host."""
