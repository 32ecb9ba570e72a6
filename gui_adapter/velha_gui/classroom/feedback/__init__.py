"""What each student gets back after an event, and the grades."""
