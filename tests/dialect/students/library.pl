% Library management system: the main file loads the other parts.
:- [library/books, 'library/loans.pl'].
:- ensure_loaded(library/books).
:- use_module(library/dates).
:- use_module(library(lists)).
:- initialization(write('library system ready\n')).

?- write('loading main file'), nl.

helper(main_file).

main :-
    lend(hamlet, ann, date(2024,2,20)), lend(emma, bob, date(2024,3,1)),
    ( lend(hamlet, bob, date(2024,3,2)) -> true ; write('hamlet is out'), nl ),
    report(date(2024,3,10)),
    helper(H), dates:helper(D), write(H-D), nl,
    reconsult('library/books.pl'),
    aggregate_all(count, book(_,_,_), N), write(N), write(' books'), nl.
