"""How much one account may send."""

from datetime import timedelta

from ratingcore.intake.limits import MB

MOST_RESULTS_BYTES = 10 * MB
MOST_TABLE_BYTES = 100 * MB  # for the office. FIDE's full list takes half of that as a ZIP
MOST_PASTED_BYTES = 1 * MB
FORM_BYTES = 100_000  # what a request holds besides its file

# Uploads, and apart from them receipts, of an account that is not the office's
MOST_IN_WINDOW = 30
WINDOW = timedelta(minutes=10)

UNSENT_KEPT = timedelta(days=1)
LOGIN_TRIES, LOCKOUT_MINUTES = 5, 15
