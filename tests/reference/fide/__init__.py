"""A second, plain calculation of FIDE's three series, which shares no code with the product."""
