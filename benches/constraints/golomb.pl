% The shortest ruler of seven marks on which no two distances are the same.
% Answer: [0,1,4,10,18,23,25]

:- use_module(library(clpfd)).

main :-
    Marks = [0,_,_,_,_,_,Length],
    Marks ins 0..49,
    ascending(Marks),
    distances(Marks, Distances),
    all_different(Distances),
    once(labeling([min(Length)], Marks)),
    write(Marks), nl.

ascending([_]).
ascending([A,B|Marks]) :- A #< B, ascending([B|Marks]).

distances([], []).
distances([Mark|Marks], All) :-
    maplist(distance(Mark), Marks, Own),
    append(Own, Others, All),
    distances(Marks, Others).

distance(From, To, Distance) :- Distance #= To - From.
