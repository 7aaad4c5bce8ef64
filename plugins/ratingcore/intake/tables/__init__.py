"""CSV and XLSX tables: from a grid of text to the typed, checked rows of one kind."""
