% A dynamic table looked up by a compound key that is only partly bound.
% Answer: 6000

main :- forall(between(2, 4, _), once(run(_))), run(Answer), print(Answer), nl.

:- dynamic holds/1.
:- forall(between(1,2000,I),(J is I mod 7,assertz(holds(at(I,J))))).
run(S) :- aggregate_all(sum(V),(between(1,2000,I),holds(at(I,V))),S).
