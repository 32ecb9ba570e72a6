"""Which games an event has, and which of them are played."""
