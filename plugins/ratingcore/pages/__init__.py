"""HTML that needs nothing from outside: the templates' common parts, and the reports."""
