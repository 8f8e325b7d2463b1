% A working memory that is asked for the value of a known object and attribute.
% Answer: 4786

:- dynamic known/1.

main :- forall(between(2, 40, _), once(run(_))), run(Answer), print(Answer), nl.

run(Total) :-
    retractall(known(_)),
    forall(( between(1, 800, Object), member(Attribute, [size, weight]) ), remember(Object, Attribute)),
    aggregate_all(sum(Value), ( between(1, 800, Object), known(has(Object, weight, Value)) ), Total).

remember(Object, Attribute) :- Value is Object mod 13, assertz(known(has(Object, Attribute, Value))).
