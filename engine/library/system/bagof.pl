% All solutions, grouped by the bindings of a goal's free variables.

:- module('$bagof', [bagof/3, setof/3]).

:- meta_predicate bagof(?, ^, -), setof(?, ^, -).

%!  bagof(?Template, :Goal, -Bag) is nondet.
%   Bag lists Template for the solutions of Goal, and is never empty. There is a Bag for each binding of the variables
%   of Goal that are not in Template, unless they are marked as in `Var^Goal`.
bagof(Template, Goal, Bag) :-
    bag(Template, Goal, Bag, Found),
    Bag = Found.

%!  setof(?Template, :Goal, -Set) is nondet.
%   Like bagof/3, but each Set is sorted and has no duplicates.
setof(Template, Goal, Set) :-
    bag(Template, Goal, Set, Found),
    sort(Found, Set).

bag(Template, Goal, Result, Found) :-
    '$free_variables'(Template, Goal, Result, Plain, Witness),
    (   Witness == []
    ->  findall(Template, Plain, Found),
        Found \== []
    ;   findall(Witness-Template, Plain, Pairs),
        '$bags'(Pairs, Bags),
        '$member'(Witness-Found, Bags)
    ).
