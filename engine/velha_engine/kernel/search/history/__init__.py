"""What a selective search learns as it goes, beside the plain history in `ordering.py`."""
