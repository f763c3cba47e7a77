"""A result in; HTML, CSV and JSON out."""
