"""Marks in the forms that Moodle, Canvas and Gradescope take."""
