"""Whose each file is: by a course site's naming, by folders, by file names, or by a roster."""
