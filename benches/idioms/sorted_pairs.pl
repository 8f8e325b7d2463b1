% Keeping a frontier in order with keysort/2 and sort/4.
% Answer: 0-node(503)-(502-node(39))

main :- forall(between(2, 300, _), once(run(_))), run(Answer), print(Answer), nl.

run(First-Last) :-
    findall(Cost-node(N), ( between(1, 2000, N), Cost is N * 7919 mod 503 ), Pairs),
    keysort(Pairs, [First|Rest]),
    sort(1, @>=, Rest, [Last|_]).
