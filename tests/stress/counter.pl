% An assert/retract counter bumped 5M times: dead clauses must be reclaimed.
% Answer: 5000000
% Memory: 64 MB

:- dynamic(count/1).
count(0).
bump :- retract(count(N)), !, M is N+1, assertz(count(M)).
main :- between(1, 5000000, _), bump, fail.
main :- count(N), write(N), nl.
