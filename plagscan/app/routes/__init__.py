"""What each address does, by the step of the job that it belongs to."""
