"""Why a rating is this number, from the published tables alone."""
