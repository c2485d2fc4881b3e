"""The real interpreters, and how their answers are compared with ours."""
