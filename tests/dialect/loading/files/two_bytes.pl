two_bytes(Length) :- atom_length('é', Length).
