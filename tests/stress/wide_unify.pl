% Wide structures whose arguments are cyclic, or much shared, unify in one walk and not one for each argument.
% Answer: unified
% Memory: 128 MB

wide(Arity, Argument, Term) :- length(Arguments, Arity), maplist(=(Argument), Arguments), Term =.. [w|Arguments].

tower(0, leaf) :- !.
tower(Height, f(Half, Half)) :- Lower is Height - 1, tower(Lower, Half).

main :-
    wide(300, Ring, Ring), wide(300, Other, Other), Ring = Other,
    tower(60, A), tower(60, B), wide(300000, A, X), wide(300000, B, Y), X = Y,
    write(unified), nl.
