"""The forms. What a reader of the tables checks is left to that reader."""
