"""Where the texts name a student, so that exports and anonymised reports can leave them out."""
