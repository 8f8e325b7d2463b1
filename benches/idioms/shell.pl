% An expert-system shell, which asks predicate_property/2 about every goal.
% Answer: 377

:- dynamic route/3, step/2.

main :- forall(between(2, 200, _), once(run(_))), run(Answer), print(Answer), nl.

run(Count) :- aggregate_all(count, prove(route(1, 14, _), [], _), Count).

prove(true, _, []) :- !.
prove((First, Second), Why, [Proof|Proofs]) :- !, prove(First, Why, Proof), prove(Second, Why, Proofs).
prove(Goal, _, fact(Goal)) :- predicate_property(Goal, built_in), !, call(Goal).
prove(Goal, Why, because(Goal, Proof)) :- clause(Goal, Body), prove(Body, [Goal|Why], Proof).

route(End, End, []).
route(From, End, [Next|Rest]) :- From < End, step(From, Next), route(Next, End, Rest).

step(From, To) :- To is From + 1.
step(From, To) :- To is From + 2.
