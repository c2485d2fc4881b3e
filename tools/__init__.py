"""For maintainers. Run each as `python -m tools.FOLDER.NAME`."""
