% Undoing numbervars/3: turning '$VAR'(N) terms back into variables.

:- module(varnumbers, [numbervars/1, varnumbers/2, varnumbers/3, varnumbers_names/3, max_var_number/3]).

%!  numbervars(?Term) is det.
%   numbervars/3, counting from 0.

numbervars(Term) :-
    numbervars(Term, 0, _).

%!  varnumbers(+Term, -Copy) is det.
%   Copy is Term with a variable in place of each '$VAR'(N).

varnumbers(Term, Copy) :-
    varnumbers(Term, 0, Copy).

%!  varnumbers(+Term, +Start, -Copy) is det.
%   As varnumbers/2, for numbers from Start up.

varnumbers(Term, Start, Copy) :-
    mapsubterms(numbered_variable(Start, _Table), Term, Copy).

% Table is a list with an open end, to which memberchk/2 adds the names that it does not find.
numbered_variable(Start, Table, '$VAR'(Number), Variable) :-
    integer(Number),
    Number >= Start,
    memberchk(Number = Variable, Table).

%!  varnumbers_names(+Term, -Copy, -Bindings) is det.
%   Copy is Term with a variable in place of each '$VAR'(Name), and Bindings has the Name = Variable pairs.

varnumbers_names(Term, Copy, Bindings) :-
    mapsubterms(named_variable(Table), Term, Copy),
    once(length(Table, _)),
    sort(1, @<, Table, Bindings).

named_variable(Table, '$VAR'(Name), Variable) :-
    memberchk(Name = Variable, Table).

%!  max_var_number(+Term, +Start, -Max) is det.
%   Max is the greatest of Start and each N for which Term holds '$VAR'(N).

max_var_number(Term, Start, Max) :-
    foldsubterms(greater_number, Term, Start, Max).

greater_number('$VAR'(Number), Before, After) :-
    integer(Number),
    After is max(Before, Number).
