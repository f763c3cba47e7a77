"""The one pipeline: prepare, exclude, shortlist, align, and sum up by pair."""
