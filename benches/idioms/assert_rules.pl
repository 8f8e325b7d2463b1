% Asserting rules that each run once.
% Answer: 9002970

main :- forall(between(2, 99, _), once(run(_))), run(Answer), print(Answer), nl.

:- dynamic r/2.
run(S) :- retractall(r(_,_)), forall(between(1,3000,I),assertz((r(I,Y) :- X is I*2, ( X > 10 -> Y = X ; Y = 0 )))),
    aggregate_all(sum(Y),(between(1,3000,I),r(I,Y)),S).
