:- write('loading books'), nl.
book(hamlet, 'W. Shakespeare', 12.5).
book(emma, 'J. Austen', 8).
book(ulysses, 'J. Joyce', 1234.567).
