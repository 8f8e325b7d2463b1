% A file that declares a predicate adds to the clauses that it then loads from a data file.

:- dynamic declared/1.
:- dynamic (counter/1, limit/1) as incremental.
:- discontiguous apart/1.
:- [files/data].

declared(own).
apart(own).

:- redefine_system_predicate(plus(_, _, _)).
plus(a, b, mine).

show :- forall(( declared(X) ; apart(X) ; counter(X) ; limit(X) ; plus(_, _, X) ), writeln(X)).

main :-
    show,
    source_file(show, File),
    consult(File),
    show,
    portray_clause(user_output, (p(X, Y) :- q(X), r(Y)), [variable_names(['First' = X, 'Second' = Y])]).
