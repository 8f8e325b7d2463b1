% ../golomb.pl, for GNU Prolog's solver.

main :-
    Marks = [0,_,_,_,_,_,Length],
    fd_domain(Marks, 0, 49),
    ascending(Marks),
    distances(Marks, Distances),
    fd_all_different(Distances),
    fd_minimize(fd_labeling(Marks), Length),
    write(Marks), nl.

ascending([_]).
ascending([A,B|Marks]) :- A #< B, ascending([B|Marks]).

distances([], []).
distances([Mark|Marks], All) :-
    maplist(distance(Mark), Marks, Own),
    append(Own, Others, All),
    distances(Marks, Others).

distance(From, To, Distance) :- Distance #= To - From.
