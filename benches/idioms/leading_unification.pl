% The 400 moves of a board, whose clauses are told apart only by a unification in the body.
% Answer: square(213)

main :- forall(between(2, 400, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(moves, Clauses) :-
    findall(( move(From, To) :- From = square(N), To = square(Next) ),
            ( between(0, 399, N), Next is (N * 21 + 13) mod 400 ),
            Clauses).
moves.

run(End) :- walk(3001, square(0), End).

walk(0, Square, Square) :- !.
walk(N, From, End) :- move(From, To), !, M is N - 1, walk(M, To, End).
