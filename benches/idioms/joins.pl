% Journeys with two changes, over static tables of 3,000 and 6,000 facts.
% Answer: 23880

main :- forall(between(2, 40, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(tables, Facts) :-
    findall(line(From, To), ( between(1, 3000, N), member(Step, [7, 31]), stop(N, From), stop(N * Step, To) ), Lines),
    findall(zone(Stop, Zone), ( between(1, 3000, N), stop(N, Stop), Zone is N mod 6 ), Zones),
    append(Lines, Zones, Facts).

stop(Expression, Name) :- N is Expression mod 3000, atom_concat(stop, N, Name).
tables.

run(Count) :-
    aggregate_all(count, ( zone(A, Zone), line(A, B), line(B, C), line(D, C), A \== D, zone(D, Zone) ), Count).
