% How the stepper runs a tabled goal, and how why/1 proves its answers. src/explain/tables.rs says why there are several
% ways.

:- module('$table_steps', ['$step_table'/1, '$prove_answers'/2]).

'$step_table'(Call) :-
    '$table_manner'(Call, Manner),
    step(Manner, Call).

step(answered, Call) :-
    '$call_table'(Call),
    '$keep_stepping'.
step(proved, Call) :-
    '$call_table'(Call),
    '$note_answer'(Call).
step(failing, Call) :-
    (   '$call_table'(Call) *-> true ; show_clauses(Call) ).
step(searched, Call) :-
    (   \+ \+ '$call_table'(Call), fail
    ;   show_clauses(Call)
    ;   '$call_table'(Call)
    ).

show_clauses(Call) :-
    '$show_clauses'(Call, Goal),
    '$step_clauses'(Goal, Call),
    '$derived'(Call).

%   '$prove_answers'(+Answers, +Scope)
%   Derives again some answers that tables gave, and then those that they follow from, nearest the root first.
'$prove_answers'(Answers, Scope) :-
    (   Answers == []
    ->  '$end_asides'(Scope)
    ;   prove_each(Answers, Scope, Used),
        '$prove_answers'(Used, Scope)
    ).

prove_each([], _, []).
prove_each([Answer|Answers], Scope, Used) :-
    (   prove(Answer, Scope, Own) -> '$append'(Own, Others, Used) ; Others = Used ),
    prove_each(Answers, Scope, Others).

% A derivation may use only answers that were found before this one, and so no proof goes round in a circle.
prove(answer(Call, Table, Stamp), Scope, Used) :-
    '$reopen'(Call, Table, Stamp, Goal, Answer),
    '$step_clauses'(Goal, Call),
    subsumes_term(Goal, Answer),
    '$take_answers'(Scope, Used),
    \+ ( '$member'(answer(_, _, Other), Used), Other >= Stamp ),
    Goal = Answer.
