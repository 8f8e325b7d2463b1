% The shortest paths from 60 nodes of a graph of 1,000 nodes and 4,000 roads, by the mode min.
% Answer: 2111131

:- dynamic road/3.
:- table distance(_, _, min).

distance(X, Y, D) :- road(X, Y, D).
distance(X, Y, D) :- distance(X, Z, First), road(Z, Y, Last), D is First + Last.

main :-
    forall(( between(1, 1000, From), between(1, 4, K),
             To is (From * K * 7 + K) mod 1000 + 1, Length is From * K mod 19 + 1 ),
           assertz(road(From, To, Length))),
    aggregate_all(sum(D), ( between(1, 60, From), distance(From, _, D) ), Sum),
    write(Sum), nl.
