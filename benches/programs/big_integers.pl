% Unbounded integers: a factorial, a Fibonacci number, and digits of pi by a spigot.
% Answer: [541108809,393965141,2668]

main :-
    (   between(1, 50, _), run(_), fail
    ;   run(Result), write(Result), nl
    ).

run([A, B, Sum]) :-
    factorial(5000, 1, F), A is F mod 1000000007,
    fibonacci(30000, 0, 1, G), B is G mod 1000000007,
    pi_digits(600, 1, 180, 60, 2, 0, Sum).

factorial(0, F, F) :- !.
factorial(N, F0, F) :- F1 is F0 * N, M is N - 1, factorial(M, F1, F).

fibonacci(0, F, _, F) :- !.
fibonacci(N, A, B, F) :- C is A + B, M is N - 1, fibonacci(M, B, C, F).

pi_digits(0, _, _, _, _, Sum, Sum) :- !.
pi_digits(N, Q, R, T, I, Sum0, Sum) :-
    U is 3 * (3 * I + 1) * (3 * I + 2),
    Digit is (Q * (27 * I - 12) + 5 * R) // (5 * T),
    Q1 is 10 * Q * I * (2 * I - 1), R1 is 10 * U * (Q * (5 * I - 2) + R - Digit * T), T1 is T * U,
    J is I + 1, M is N - 1, Sum1 is Sum0 + Digit,
    pi_digits(M, Q1, R1, T1, J, Sum1, Sum).
