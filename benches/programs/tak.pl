% Takeuchi's function: small integers, environments, and clauses told apart by a leading test.
% Answer: 7

main :-
    (   between(1, 170, _), tak(18, 12, 6, _), fail
    ;   tak(18, 12, 6, A), write(A), nl
    ).

tak(X, Y, Z, A) :- X =< Y, Z = A.
tak(X, Y, Z, A) :-
    X > Y,
    X1 is X - 1, tak(X1, Y, Z, A1),
    Y1 is Y - 1, tak(Y1, Z, X, A2),
    Z1 is Z - 1, tak(Z1, X, Y, A3),
    tak(A1, A2, A3, A).
