% Term and goal expansion.

:- include('../cases').
:- use_module(expansion/macros).
:- dynamic seen/2.

term_expansion(Edge, _) :-
    ( Edge == begin_of_file ; Edge == end_of_file ),
    prolog_load_context(file, Path),
    file_base_name(Path, File),
    memberchk(File, ['ends.pl', 'middle.pl', 'stopped.pl']),
    assertz(seen(Edge, File)),
    fail.
term_expansion(end_of_file, [total(Total), end_of_file]) :-
    prolog_load_context(module, ends),
    findall(N, ends:count(N), Numbers),
    length(Numbers, Total).
term_expansion(stop_here, end_of_file).
term_expansion(named(_, _), names(Names)) :-
    prolog_load_context(variable_names, Bindings),
    findall(Name, member(Name = _, Bindings), Names).

goal_expansion(one(Goal), (Goal -> true)).
goal_expansion(small(X), X < 3).
goal_expansion(is_wanted, true).

:- use_module(expansion/ends).
:- consult(expansion/stopped).

named(Same, Same-_Other).
either(X) :- ( one(X = 1) ; X = 2 ).
size(X, Size), small(X) => one(Size = small).
size(_, Size) => Size = large.

:- if(is_wanted).
wanted.
:- endif.

case(show_expansions).
case(macros:doubled(_)).
case(findall(Edge-File, seen(Edge, File), _)).
case(ends:total(_)).
case(before).
case(after).
case(names(_)).
case(findall(X, either(X), _)).
case(size(1, _)).
case(size(5, _)).
case(wanted).
case(( assertz(term_expansion(late, later)), expand_term(late, _) )).
