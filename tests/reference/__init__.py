"""A second, plain calculation of the rating rules, which shares no code with the product."""
