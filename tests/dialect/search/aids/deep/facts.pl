depth(2).
