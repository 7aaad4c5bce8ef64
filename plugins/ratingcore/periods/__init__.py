"""The rating step: each period goes through the eligibility views and the rating core."""
