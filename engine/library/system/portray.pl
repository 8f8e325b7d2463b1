% Writing with the help of the program's portray/1.

:- module('$portray', ['$write_portrayed'/3, '$portrayed'/2, '$set_portrayer'/1]).

:- dynamic portrayer/1.             % portrayer(Closure): the library's own, which is tried after the program's

'$set_portrayer'(Closure) :-
    retractall(portrayer(_)),
    ( Closure == none -> true ; assertz(portrayer(Closure)) ).

portrayed(Term) :- current_predicate(user:portray/1), user:portray(Term).
portrayed(Term) :- portrayer(Closure), call(Closure, Term).

% Offers each subterm to portray/1, outermost first, and then writes the term with what portray/1 wrote in their place.
'$write_portrayed'(Stream, Term, Options) :-
    (   cyclic_term(Term)
    ->  Pairs = []
    ;   portray_all([Term], -1, Pairs)
    ),
    '$write_replacing'(Stream, Term, Options, Pairs).

% The same Pairs for the terms in some Lists, which are not offered themselves. Only so many subterms are, because an
% answer may be too large ever to be written out.
'$portrayed'([], []).
'$portrayed'([List|Lists], Pairs) :-
    (   cyclic_term(List)
    ->  First = []
    ;   portray_all(List, 50000, First)
    ),
    elements(First, Rest, Pairs),
    '$portrayed'(Lists, Rest).

% Offers no more than Most subterms, unless that is negative.
portray_all([], _, []).
portray_all([Term|Terms], Most, Pairs) :-
    Fewer is Most - 1,
    (   Most =:= 0
    ->  Pairs = []
    ;   nonvar(Term),
        with_output_to(string(Text), \+ \+ portrayed(Term))
    ->  Pairs = [Term-Text|Rest],
        portray_all(Terms, Fewer, Rest)
    ;   parts(Term, Terms, Waiting),
        portray_all(Waiting, Fewer, Pairs)
    ).

% The parts of a list are its elements: its tails are not offered.
parts(Term, Terms, Waiting) :-
    (   \+ compound(Term)
    ->  Waiting = Terms
    ;   Term = [_|_]
    ->  elements(Term, Terms, Waiting)
    ;   compound_name_arguments(Term, _, Arguments),
        elements(Arguments, Terms, Waiting)
    ).

elements(List, Terms, Waiting) :-
    (   List == []
    ->  Waiting = Terms
    ;   nonvar(List),
        List = [Element|Elements]
    ->  Waiting = [Element|Rest],
        elements(Elements, Terms, Rest)
    ;   Waiting = [List|Terms]
    ).
