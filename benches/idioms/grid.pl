% The slopes of a map of 8,100 static facts, each found by its row and column together.
% Answer: 3520

main :- forall(between(2, 60, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(map, Facts) :-
    findall(height(Row, Column, H),
            ( between(1, 90, Row), between(1, 90, Column), H is (Row * 5 + Column * Column) mod 9 ),
            Facts).
map.

run(Count) :- aggregate_all(count, ( between(1, 90, Row), between(2, 90, Column), rises(Row, Column) ), Count).

rises(Row, Column) :- height(Row, Column, Here), Left is Column - 1, height(Row, Left, There), Here > There.
