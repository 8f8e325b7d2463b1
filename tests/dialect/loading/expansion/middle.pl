middle.
