% A closed knight's tour of a board of ten by ten, by circuit/1.
% Answer: 326102

:- use_module(library(clpfd)).

main :-
    numlist(1, 100, Squares),
    maplist(moves, Squares, Next),
    circuit(Next),
    once(labeling([ff], Next)),
    foldl([Square, To, Sum0, Sum]>>(Sum is Sum0 + Square * To), Squares, Next, 0, Checksum),
    write(Checksum), nl.

moves(Square, Next) :-
    findall(To, jump(Square, To), [First|Others]),
    foldl([To, Domain, Domain \/ To]>>true, Others, First, Targets),
    Next in Targets.

jump(From, To) :-
    member(Across-Down, [1-2, 2-1, (-1)-2, (-2)-1, 1-(-2), 2-(-1), (-1)-(-2), (-2)-(-1)]),
    X is (From - 1) mod 10 + Across,
    Y is (From - 1) // 10 + Down,
    between(0, 9, X),
    between(0, 9, Y),
    To is 10 * Y + X + 1.
