% Options that a predicate does not act on. Programs for other Prologs pass them, so each gets a warning, and only one.

:- module('$options', ['$check_options'/3, '$ignored_options'/2]).

:- dynamic warned/3.                % warned(Predicate, Name, Arity)

% '$check_options'(+Predicate, +Options, +Known): warns of each option that is an instance of none in Known.
'$check_options'(Predicate, Options, Known) :-
    (   is_list(Options)
    ->  findall(Option, ( '$member'(Option, Options), \+ is_known(Option, Known) ), Ignored),
        '$ignored_options'(Predicate, Ignored)
    ;   var(Options)
    ->  throw(error(instantiation_error, context(Predicate, _)))
    ;   throw(error(type_error(list, Options), context(Predicate, _)))
    ).

is_known(Written, Known) :-
    nonvar(Written),
    ( Written = (Name = Value), atom(Name) -> Option =.. [Name, Value] ; Option = Written ),
    '$member'(Pattern, Known),
    subsumes_term(Pattern, Option).

'$ignored_options'(Predicate, Options) :-
    forall('$member'(Option, Options), warn(Predicate, Option)).

warn(Predicate, Option) :-
    (   var(Option)
    ->  Name/Arity = '_'/0
    ;   Option = (Name = _)
    ->  Arity = 1
    ;   functor(Option, Name, Arity)
    ),
    (   warned(Predicate, Name, Arity)
    ->  true
    ;   assertz(warned(Predicate, Name, Arity)),
        copy_term_nat(Option, Shown),
        numbervars(Shown, 0, _, [singletons(true)]),
        print_message(warning, format('`~q` ignores the option `~W`',
                                      [Predicate, Shown, [quoted(true), numbervars(true), max_depth(8)]]))
    ).
