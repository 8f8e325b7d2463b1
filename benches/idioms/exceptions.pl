% Leaving a search by throw/1, inside setup_call_cleanup/3.
% Answer: 15

main :- forall(between(2, 300000, _), once(run(_))), run(Answer), print(Answer), nl.

run(Found) :- setup_call_cleanup(true, catch(search([3, 8, 15]), found(Found), true), true).

search([]).
search([N|Rest]) :- ( N > 10 -> throw(found(N)) ; search(Rest) ).
