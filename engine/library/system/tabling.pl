% The parts of tabling that run goals or print. The rest is in src/tabling.

:- module('$tabling', [tnot/1, show_tables/0, '$combine_answers'/1]).

:- meta_predicate tnot(0).

%!  tnot(:Goal) is semidet.
%   The tabled Goal has no solution. It is an error if that depends on this very negation.
tnot(Goal) :-
    '$expect_tabled'(Goal),
    \+ call(Goal).

%!  show_tables is det.
%   Prints each call that has a table, with its answers.
show_tables :-
    '$table_contents'(Tables),
    (   Tables == []
    ->  format("There are no tables.~n")
    ;   forall('$member'(table(Call, Status, Answers), Tables), show_table(Call, Status, Answers))
    ).

show_table(Module:Goal, Status, Answers) :-
    (   Module == user -> show(Goal) ; show(Module:Goal) ),
    length(Answers, Count),
    (   Count =:= 0 -> write(': no answers')
    ;   Count =:= 1 -> write(': 1 answer')
    ;   format(": ~D answers", [Count])
    ),
    (   Status == unfinished -> write(' so far') ; true ),
    nl,
    forall('$member'(Answer, Answers), ( write('    '), show(Answer), nl )).

show(Term) :-
    \+ \+ ( numbervars(Term, 0, _),
            write_term(Term, [quoted(true), numbervars(true), spacing(next_argument)])
          ).

%   '$combine_answers'(+Jobs)
%   Finds the value to keep for each argument whose mode is a predicate of the program.
'$combine_answers'([]).
'$combine_answers'([Job|Jobs]) :- combine(Job), '$combine_answers'(Jobs).

combine(lattice(Join, Old, New, Kept)) :- call(Join, Old, New, Kept), !.
combine(po(Precedes, Old, New, Kept)) :- ( call(Precedes, Old, New) -> Kept = Old ; Kept = New ).
