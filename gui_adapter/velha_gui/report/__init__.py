"""The results as files to keep or to send."""
