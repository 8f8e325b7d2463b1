% The edit distance of two words of 130 letters, with the lists of letters as keys.
% Answer: 74

:- table distance/3.

distance([], Ys, D) :- length(Ys, D).
distance([X|Xs], [], D) :- length([X|Xs], D).
distance([X|Xs], [Y|Ys], D) :-
    distance(Xs, [Y|Ys], Deleted),
    distance([X|Xs], Ys, Inserted),
    distance(Xs, Ys, Replaced),
    ( X == Y -> Cost = 0 ; Cost = 1 ),
    D is min(min(Deleted, Inserted) + 1, Replaced + Cost).

word(Seed, Letters) :- findall(Letter, ( between(1, 130, N), Letter is (N * N * Seed + N) mod 101 mod 4 ), Letters).

main :- word(3, Xs), word(7, Ys), distance(Xs, Ys, D), write(D), nl.
