"""Files, zips, course exports and PAN corpora in; documents, spans and passages out."""
