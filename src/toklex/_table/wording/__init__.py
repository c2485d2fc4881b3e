"""What to tell the author of a fault: the cause, and where it is not plain, the cure."""
