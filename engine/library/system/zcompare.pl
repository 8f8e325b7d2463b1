% zcompare/3 while its order is unbound. The attribute of the order lists the pairs that it compares.

:- module('$zcompare', ['$fd_compare'/3]).

:- use_module(library(clpfd)).

'$fd_compare'(Order, X, Y) :-
    (   var(Order)
    ->  '$suspend_on'([Order], '$zcompare', [X-Y]),
        '$fd_post'(zcompare(Order, X, Y))
    ;   '$fd_expect'(terms, [X, Y]),
        comparison(Order, X, Y, Constraint),
        '$fd_post'(Constraint)
    ).

comparison(<, X, Y, X #< Y).
comparison(=, X, Y, X #= Y).
comparison(>, X, Y, X #> Y).

attr_unify_hook(Pairs, Order) :-
    (   var(Order)
    ->  '$suspend_on'([Order], '$zcompare', Pairs)
    ;   compare_all(Pairs, Order)
    ).

compare_all([], _).
compare_all([X-Y|Pairs], Order) :-
    '$fd_compare'(Order, X, Y),
    compare_all(Pairs, Order).

% The integer variables show the constraint.
attribute_goals(_) --> [].
