/* SPIDER CAVE -- a text adventure.  Type start. to play */

:- dynamic i_am_at/1, at/2, alive/1, holding/1.
:- dynamic(moves/1).
:- retractall(at(_, _)), retractall(i_am_at(_)), retractall(alive(_)).

i_am_at(meadow).
moves(0).

path(meadow, n, cave_entrance).
path(cave_entrance, s, meadow).
path(cave_entrance, n, cave) :- holding(lamp).
path(cave_entrance, n, cave) :- write('It''s too dark to go in.'), nl, !, fail.
path(cave, s, cave_entrance).
path(meadow, e, shed).  path(shed, w, meadow).

at(lamp, shed).
at(sword, shed).
at(ruby, cave).
alive(spider).

take(X) :- holding(X), write('You\'re already holding it!'), nl, !.
take(ruby) :- i_am_at(cave), alive(spider), !, write("The spider won't let you."), nl.
take(X) :- i_am_at(Place), at(X, Place), retract(at(X, Place)), assert(holding(X)), write('OK.'), nl, !.
take(_) :- write('I don''t see it here.'), nl.

drop(X) :- retract(holding(X)), i_am_at(P), assertz(at(X, P)), write('Dropped.\n').

n :- go(n).  s :- go(s).  e :- go(e).  w :- go(w).

go(D) :- i_am_at(Here), path(Here, D, There), retract(i_am_at(Here)), assert(i_am_at(There)), !, look.
go(_) :- write('You can''t go that way.'), nl.

look :- i_am_at(Place), describe(Place), notice(Place).
notice(Place) :- at(X, Place), format("There is a ~a here.~n", X), fail.
notice(_).

i :- findall(X, holding(X), L), ( L = [] -> writeln('Nothing.') ; concat_atom(L, ', ', A), writeln(A) ).

kill :- i_am_at(cave), holding(sword), retract(alive(spider)), !, writeln('You hack at the spider.  \c
        It dies.').
kill :- writeln('Nothing to kill.').

describe(meadow) :- holding(ruby), !, write('Congratulations!!'), nl.
describe(P) :- atomic_list_concat(Words, '_', P), atomic_list_concat(Words, ' ', Name), upcase_atom(Name, Up),
        atom_length(Up, N), write(Up), nl, format('~*c~n', [N, 0'=]).

count :- retract(moves(N)), M is N + 1, asserta(moves(M)).

start :- look,
        repeat,
        write('> '), ttyflush, read(Command), count,
        (   Command == end_of_file -> true
        ;   write(Command), nl,
            catch((call(Command) -> true ; writeln('Eh?')), error(existence_error(procedure, What), _),
                  format("I don't know ~q.~n", [What])),
            holding(ruby), i_am_at(meadow)
        ), !,
        moves(N), format("~w moves~n", [N]).

main :- start, listing([at/2, holding/1, alive/1]).
