part(2).
