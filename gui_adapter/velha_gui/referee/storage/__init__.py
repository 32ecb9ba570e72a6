"""An event's folder."""
