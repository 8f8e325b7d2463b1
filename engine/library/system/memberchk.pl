% memberchk/2, the one list predicate that is a built-in.

:- module('$memberchk', [memberchk/2]).

%!  memberchk(?Element, +List) is semidet.
%   Unifies Element with the first element of List that it can.

memberchk(Element, List) :-
    (   List = [Head|Tail]
    ->  (   Head = Element
        ->  true
        ;   memberchk(Element, Tail)
        )
    ;   List \== [],
        throw(error(type_error(list, List), context(system:memberchk/2, _)))
    ).
