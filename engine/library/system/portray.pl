% Writing with the help of the program's portray/1.

:- module('$portray', ['$write_portrayed'/3, '$portrayed'/2, '$portraits'/2, '$set_portrayer'/1]).

:- dynamic portrayer/1.             % portrayer(Closure): the library's own, which is tried after the program's

'$set_portrayer'(Closure) :-
    retractall(portrayer(_)),
    ( Closure == none -> true ; assertz(portrayer(Closure)) ).

printed(Term) :- current_predicate(user:portray/1), user:portray(Term).
printed(Term) :- portrayer(Closure), call(Closure, Term).

portrayed(printed, Term) :- printed(Term).
portrayed(traced, Term) :- catch(user:portray(Term), error(_, _), fail).

% Offers each subterm to portray/1, outermost first, and then writes the term with what portray/1 wrote in their place.
'$write_portrayed'(Stream, Term, Options) :-
    (   cyclic_term(Term)
    ->  Pairs = []
    ;   portray_all([Term], printed, -1, -1, Pairs)
    ),
    '$write_replacing'(Stream, Term, Options, Pairs).

% The same Pairs for the terms in some Lists, which are not offered themselves. Only so many subterms are, because an
% answer may be too large ever to be written out.
'$portrayed'([], []).
'$portrayed'([List|Lists], Pairs) :-
    (   cyclic_term(List)
    ->  First = []
    ;   portray_all(List, printed, 50000, -1, First)
    ),
    '$append'(First, Rest, Pairs),
    '$portrayed'(Lists, Rest).

% The same Pairs for as much of a Goal, which may be cyclic, as a line of the trace has room for.
'$portraits'(Goal, Pairs) :-
    portray_all([Goal], traced, 500, 100, Pairs).

% Offers no more than Most subterms, and no more than Width parts of each. A negative number is no limit.
portray_all([], _, _, _, []).
portray_all([Term|Terms], How, Most, Width, Pairs) :-
    Fewer is Most - 1,
    (   Most =:= 0
    ->  Pairs = []
    ;   nonvar(Term),
        with_output_to(string(Text), \+ \+ portrayed(How, Term))
    ->  Pairs = [Term-Text|Rest],
        portray_all(Terms, How, Fewer, Width, Rest)
    ;   parts(Term, Parts),
        elements(Parts, Width, Terms, Waiting),
        portray_all(Waiting, How, Fewer, Width, Pairs)
    ).

% The parts of a list are its elements: its tails are not offered.
parts(Term, Parts) :-
    (   \+ compound(Term)
    ->  Parts = []
    ;   Term = [_|_]
    ->  Parts = Term
    ;   compound_name_arguments(Term, _, Parts)
    ).

elements(List, Width, Terms, Waiting) :-
    (   ( List == [] ; Width =:= 0 )
    ->  Waiting = Terms
    ;   nonvar(List),
        List = [Element|Elements]
    ->  Waiting = [Element|Rest],
        Fewer is Width - 1,
        elements(Elements, Fewer, Terms, Rest)
    ;   Waiting = [List|Terms]
    ).
