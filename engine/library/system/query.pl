% How a host's query is run.

:- module('$query', ['$query'/4, '$break'/1]).

%   '$query'(+Goal, +Variables, +Form, -Answer)
%   For each solution of Goal, Answer is answer(Values, Residuals, Portrayed): the values of Variables, the goals that
%   still wait on them, and, if Form is `text`, a pair Subterm-Text for each part of those that portray/1 writes.
'$query'(Goal, Variables, Form, answer(Values, Residuals, Portrayed)) :-
    call(user:Goal),
    (   term_attvars(Variables, [])
    ->  Values = Variables,
        Residuals = []
    ;   copy_term(Variables, Values, Goals),
        residuals(Goals, Residuals)
    ),
    (   Form == text,
        '$portrays'
    ->  '$unwatched'('$portrayed'([Values, Residuals], Portrayed))
    ;   Portrayed = []
    ).

% The goal that freeze/2 or when/2 holds needs no module if that is the query's own.
residuals([], []).
residuals([Goal|Goals], [Residual|Residuals]) :-
    (   Goal =.. [Name, Condition, Delayed],
        ( Name == freeze ; Name == when ),
        nonvar(Delayed),
        Delayed = Module:Plain,
        Module == user
    ->  Residual =.. [Name, Condition, Plain]
    ;   Residual = Goal
    ),
    residuals(Goals, Residuals).

%   '$break'(+Level)
%   Runs the host's queries until it gives none. A pause fails when the host goes on: see src/toplevel/breaks.rs.
'$break'(Level) :-
    repeat,
    (   '$pause_at_prompt'(Level)
    ;   '$take_query'(Goal-Answer)
    ->  catch(show_answers(Goal, Answer), Ball, '$pause_at_error'(Ball)),
        fail
    ;   !,
        '$end_break'
    ).

show_answers(Goal, Answer) :-
    '$level'(Level),
    call(Goal),
    (   '$deterministic'(Level) -> HasAlternatives = false ; HasAlternatives = true ),
    (   '$pause_at_answer'(Answer, HasAlternatives)
    ;   '$is_closing', !
    ).
