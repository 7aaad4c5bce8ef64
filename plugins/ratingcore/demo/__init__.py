"""A made-up federation to try the rating office on."""
