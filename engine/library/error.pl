% Checking arguments, and raising the standard errors.

:- module(error,
          [ must_be/2, is_of_type/2, current_type/3, type_error/2, domain_error/2, existence_error/2,
            existence_error/3, permission_error/3, instantiation_error/1, uninstantiation_error/1, resource_error/1,
            representation_error/1, syntax_error/1
          ]).

% A program adds a type of its own with a clause for error:has_type/2.
:- dynamic has_type/2.

%!  must_be(+Type, @Value) is det.
%   Raises an error unless Value is of Type, such as integer, nonneg, list, list(atom), between(1, 9) or oneof([a, b]).

must_be(Type, Value) :-
    (   nonvar(Type),
        fits(Type, Value)
    ->  true
    ;   is_of_type(Type, Value)
    ->  true
    ;   misfit(Type, Value, Error),
        throw(error(Error, _))
    ).

%!  is_of_type(+Type, @Value) is semidet.
%   Value is of Type, which is any that must_be/2 knows.

is_of_type(Type, Value) :-
    (   var(Type)
    ->  instantiation_error(Type)
    ;   standard_type(Type)
    ->  fits(Type, Value)
    ;   \+ \+ clause(has_type(Type, _), _)
    ->  has_type(Type, Value)
    ;   existence_error(type, Type)
    ).

%!  current_type(?Type, @Value, -Test) is nondet.
%   Type is known to must_be/2, and the goal Test checks that Value is of it.

current_type(Type, Value, is_of_type(Type, Value)) :-
    (   standard_type(Type)
    ;   clause(has_type(Type, _), _)
    ).

standard_type(Type) :-
    member(Type,
           [ any, atom, atomic, callable, var, nonvar, compound, ground, cyclic, acyclic, constant, symbol, boolean,
             number, integer, rational, float, nonneg, positive_integer, negative_integer, between(_, _), oneof(_),
             char, code, chars, codes, string, text, pair, list, list(_), proper_list, list_or_partial_list, stream,
             type
           ]).

fits(any, _).
fits(atom, X) :- atom(X).
fits(atomic, X) :- atomic(X).
fits(callable, X) :- callable(X).
fits(var, X) :- var(X).
fits(nonvar, X) :- nonvar(X).
fits(compound, X) :- compound(X).
fits(ground, X) :- ground(X).
fits(cyclic, X) :- cyclic_term(X).
fits(acyclic, X) :- acyclic_term(X).
fits(constant, X) :- atomic(X).
fits(symbol, X) :- atom(X).
fits(boolean, X) :- ( X == true -> true ; X == false ).
fits(number, X) :- number(X).
fits(integer, X) :- integer(X).
fits(rational, X) :- integer(X).
fits(float, X) :- float(X).
fits(nonneg, X) :- integer(X), X >= 0.
fits(positive_integer, X) :- integer(X), X > 0.
fits(negative_integer, X) :- integer(X), X < 0.
fits(between(Low, High), X) :- in_range(Low, High, X).
fits(oneof(Choices), X) :- ground(X), \+ \+ memberchk(X, Choices).
fits(char, X) :- atom(X), atom_length(X, 1).
fits(code, X) :- integer(X), X >= 0, X =< 0x10ffff.
fits(chars, X) :- fits(list(char), X).
fits(codes, X) :- fits(list(code), X).
fits(string, X) :- string(X).
fits(text, X) :- once(( atom(X) ; string(X) ; fits(chars, X) ; fits(codes, X) )).
fits(pair, X) :- nonvar(X), X = _-_.
fits(list, X) :- is_list(X).
fits(list(Type), X) :- is_list(X), maplist(is_of_type(Type), X).
fits(proper_list, X) :- is_list(X).
fits(list_or_partial_list, X) :- '$skip_list'(_, X, End), ( var(End) -> true ; End == [] ).
fits(stream, X) :- is_stream(X).
fits(type, X) :- nonvar(X), \+ \+ current_type(X, _, _).

in_range(Low, High, X) :-
    (   integer(Low),
        ( integer(High) ; High == inf ; High == infinite )
    ->  integer(X)
    ;   number(X)
    ),
    X >= Low,
    ( High == infinite -> true ; X =< High ).

% misfit(+Type, @Value, -Error): the error for a value that is not of its type.
misfit(var, X, uninstantiation_error(X)) :- !.
misfit(cyclic, X, domain_error(cyclic_term, X)) :- !.
misfit(acyclic, X, domain_error(acyclic_term, X)) :- !.
misfit(chars, X, Error) :- !, misfit(list(char), X, Error).
misfit(codes, X, Error) :- !, misfit(list(code), X, Error).
misfit(list_or_partial_list, X, type_error(list, X)) :- !.
misfit(list(Type), X, Error) :-
    is_list(X),
    member(Element, X),
    \+ is_of_type(Type, Element),
    !,
    misfit(Type, Element, Error).
misfit(Type, X, Error) :-
    (   too_vague(Type, X)
    ->  Error = instantiation_error
    ;   Error = type_error(Type, X)
    ).

% A value is too vague, not wrong, if binding its variables might yet make it fit.
too_vague(Type, X) :-
    (   var(X)
    ->  true
    ;   memberchk(Type, [list, list(_)])
    ->  fits(list_or_partial_list, X)
    ;   ( memberchk(Type, [ground, text, oneof(_)]) ; \+ standard_type(Type) )
    ->  \+ ground(X)
    ).

%!  type_error(+Type, +Culprit) is det.
%   Raises the error that Culprit is not of Type.

type_error(Type, Culprit) :-
    throw(error(type_error(Type, Culprit), _)).

%!  domain_error(+Domain, +Culprit) is det.
%   Raises the error that Culprit has the right type, but is outside Domain.

domain_error(Domain, Culprit) :-
    throw(error(domain_error(Domain, Culprit), _)).

%!  existence_error(+Kind, +Culprit) is det.
%   Raises the error that there is no thing of this Kind called Culprit.

existence_error(Kind, Culprit) :-
    throw(error(existence_error(Kind, Culprit), _)).

%!  existence_error(+Kind, +Culprit, +Set) is det.
%   Raises the error that Set has no thing of this Kind called Culprit.

existence_error(Kind, Culprit, Set) :-
    throw(error(existence_error(Kind, Culprit, Set), _)).

%!  permission_error(+Action, +Kind, +Culprit) is det.
%   Raises the error that Action is not allowed on Culprit.

permission_error(Action, Kind, Culprit) :-
    throw(error(permission_error(Action, Kind, Culprit), _)).

%!  instantiation_error(@Culprit) is det.
%   Raises the error that an argument is not bound enough.

instantiation_error(_) :-
    throw(error(instantiation_error, _)).

%!  uninstantiation_error(+Culprit) is det.
%   Raises the error that Culprit should have been unbound.

uninstantiation_error(Culprit) :-
    throw(error(uninstantiation_error(Culprit), _)).

%!  resource_error(+Resource) is det.
%   Raises the error that Resource has run out.

resource_error(Resource) :-
    throw(error(resource_error(Resource), _)).

%!  representation_error(+Limit) is det.
%   Raises the error that a value is beyond Limit.

representation_error(Limit) :-
    throw(error(representation_error(Limit), _)).

%!  syntax_error(+Reason) is det.
%   Raises a syntax error.

syntax_error(Reason) :-
    throw(error(syntax_error(Reason), _)).
