"""`python -m ratingcore`."""

from ratingcore.cli import main

main()
