"""The pages. urls.py says who may see each."""
