"""Tables with a row for each student: rosters, and the answers to a form or a quiz."""
