% The effects of 300 actions, which differ two levels down.
% Answer: 1491

main :- forall(between(2, 3000, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(effects, Facts) :-
    findall(effect(do(lift(crate(N))), Cost), ( between(1, 300, N), Cost is N mod 11 ), Facts).
effects.

run(Total) :- plan(300, 0, Total).

plan(0, Total, Total) :- !.
plan(N, Before, Total) :-
    effect(do(lift(crate(N))), Cost), !, After is Before + Cost, M is N - 1, plan(M, After, Total).
