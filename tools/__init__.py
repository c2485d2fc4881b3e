"""Checks against real interpreters and real code. Run each as `python -m tools.NAME`."""
