% Who owns the zebra? General unification of partly known structures, and the trail.
% Answer: japanese

main :-
    (   between(1, 350, _), street(_), fail
    ;   street(Houses), in(house(_, Owner, zebra, _, _), Houses), write(Owner), nl
    ).

street(Houses) :-
    Houses = [_, _, _, _, _],
    in(house(red, english, _, _, _), Houses),
    in(house(_, spanish, dog, _, _), Houses),
    in(house(green, _, _, coffee, _), Houses),
    in(house(_, ukrainian, _, tea, _), Houses),
    left_of(house(ivory, _, _, _, _), house(green, _, _, _, _), Houses),
    in(house(_, _, snails, _, chess), Houses),
    in(house(yellow, _, _, _, tennis), Houses),
    Houses = [_, _, house(_, _, _, milk, _), _, _],
    Houses = [house(_, norwegian, _, _, _)|_],
    beside(house(_, _, _, _, golf), house(_, _, fox, _, _), Houses),
    beside(house(_, _, _, _, tennis), house(_, _, horse, _, _), Houses),
    in(house(_, _, _, juice, rugby), Houses),
    in(house(_, japanese, _, _, polo), Houses),
    beside(house(_, norwegian, _, _, _), house(blue, _, _, _, _), Houses),
    in(house(_, _, zebra, _, _), Houses),
    in(house(_, _, _, water, _), Houses).

in(X, [X|_]).
in(X, [_|Xs]) :- in(X, Xs).

left_of(A, B, [A, B|_]).
left_of(A, B, [_|Xs]) :- left_of(A, B, Xs).

beside(A, B, Xs) :- left_of(A, B, Xs).
beside(A, B, Xs) :- left_of(B, A, Xs).
