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

% The same Pairs for as much of some Goals, which may be cyclic, as a line of the trace has room for. Before them
% comes a Term-Rows for each state in some Lists that has a picture.
'$portraits'(Goals-[], Pairs) :-
    !,
    portray_all(Goals, traced, 500, 100, Pairs).
'$portraits'(Goals-[List|Lists], Pairs) :-
    portray_all(List, pictured, 500, 100, First),
    '$append'(First, Rest, Pairs),
    '$portraits'(Goals-Lists, Rest).

portrait(How, Term, Portrait) :-
    (   How == pictured
    ->  findall(Rows, with_output_to(string(_), board(Term, Rows)), [Portrait])
    ;   with_output_to(string(Portrait), \+ \+ portrayed(How, Term))
    ).

% A list of nine boards may well match the pattern for a board of nine squares.
board(Term, Rows) :-
    grid(Term, Rows),
    \+ ( '$member'(Row, Rows), '$member'(Square, Row), compound(Square), ( Square = [_|_] ; grid(Square, _) ) ).

% state_picture/2 is given terms that it was not written for, on which it may raise an error or never end.
grid(Term, Rows) :-
    catch(call_with_inference_limit(user:state_picture(Term, Rows), 20000, Ending), error(_, _), fail),
    !,
    Ending \== inference_limit_exceeded,
    is_list(Rows),
    Rows = [[_|_]|_],
    forall('$member'(Row, Rows), is_list(Row)).

% Offers no more than Most subterms, and no more than Width parts of each. A negative number is no limit.
portray_all([], _, _, _, []).
portray_all([Term|Terms], How, Most, Width, Pairs) :-
    Fewer is Most - 1,
    (   Most =:= 0
    ->  Pairs = []
    ;   nonvar(Term),
        portrait(How, Term, Portrait)
    ->  Pairs = [Term-Portrait|Rest],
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
