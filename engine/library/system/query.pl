% How a host's query is run.

:- module('$query', ['$query'/3]).

%   '$query'(+Goal, +Variables, -Answer)
%   For each solution of Goal, Answer is Values-Residuals: the values of Variables, and the goals that still wait on them.
'$query'(Goal, Variables, Values-Residuals) :-
    call(user:Goal),
    (   term_attvars(Variables, [])
    ->  Values = Variables,
        Residuals = []
    ;   copy_term(Variables, Values, Residuals)
    ).
