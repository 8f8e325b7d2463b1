% Looking into a list of 2,000 items by position.
% Answer: 2001000

main :- forall(between(2, 60, _), once(run(_))), run(Answer), print(Answer), nl.

run(Total) :-
    numlist(1, 2000, List),
    aggregate_all(sum(Item), ( between(1, 2000, Place), nth1(Place, List, Item) ), Total).
