% The shortest tour of nine towns, by circuit/1 and element/3.
% Answer: 440-[4,6,5,2,9,8,1,3,7]

:- use_module(library(clpfd)).

main :-
    Towns = [3-71, 42-18, 88-60, 15-9, 64-95, 77-23, 29-48, 95-4, 53-57],
    maplist(leg(Towns), Towns, Next, Lengths),
    circuit(Next),
    sum(Lengths, #=, Total),
    once(labeling([ff, min(Total)], Next)),
    write(Total-Next), nl.

leg(Towns, From, Next, Length) :-
    maplist(distance(From), Towns, Distances),
    element(Next, Distances, Length).

distance(X1-Y1, X2-Y2, Distance) :- Distance is abs(X1 - X2) + abs(Y1 - Y2).
