#!/usr/bin/env prolog
% Loading: other files, reloading, conditions, expansion and the order of goals.

:- include('../cases').
:- initialization(writeln(initialized_last)).
:- initialization(writeln(initialized_now), now).
?- writeln(query_directive).

:- [files/outer].
:- ensure_loaded('files/inner.pl').
:- multifile shared/1.
shared(main).

:- if(fail).
branch(first).
this is ( not read.
:- if(true).
branch(nested).
:- else.
branch(nested_else).
:- endif.
:- elif(current_predicate(shared/1)).
branch(second).
:- else.
branch(third).
:- endif.

term_expansion(both(X), [left(X), (:- writeln(expanded(X))), right(X)]).
term_expansion(dropped, []).
goal_expansion(old_name(X), new_name(X)).
both(1).
dropped.
new_name(1).
renamed(L) :- findall(X, old_name(X), L).

:- use_module(library(arithmetic)).
:- arithmetic_function(twice/1).
twice(X, Y) :- Y is 2 * X.
computed(N) :- N is 1 + twice(twice(3)), twice(N) > 0.

size([], N) => N = 0.
size([_|T], N), is_list(T) => size(T, M), N is M + 1.

% A program's own definitions win over the library's and over unprotected built-ins.
:- last([1, 2], X), writeln(X).
between(low, high, mine).
sumlist(_, mine).

case(findall(X, shared(X), _)).
case(findall(X, branch(X), _)).
case((left(_), right(_))).
case(dropped).
case(clause(renamed(_), _)).
case(computed(_)).
case(size([a, b], _)).
case(size(_, _)).
case((between(_, _, _), sumlist(_, _), sum_list([1, 2], _), numlist(1, 3, _))).
case(findall(X, part(X), _)).
case((retract(place(home)), assertz(place(cave)), consult(files/inner), findall(P, place(P), _))).
case((asserta(place(door)), consult(files/inner), findall(P, place(P), _), findall(X, shared(X), _))).
case((consult(files/outer), findall(X, part(X), _), findall(X, shared(X), L), msort(L, _), fail)).
case(findall(X, part(X), _)).
case((consult(files/codes), quoted(_), term_to_atom(_, '"a"'), set_prolog_flag(double_quotes, string))).
case(consult(files/missing)).
case(consult(_)).
case(use_module(library(missing))).
case((exists_source(library(lists)), \+ exists_source(library(missing)))).

end_of_file.
case(never_read).
