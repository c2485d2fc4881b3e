"""The long checks. Each ends with a failing status if it finds anything."""
