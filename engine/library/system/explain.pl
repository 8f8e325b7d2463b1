% Running a goal under an observer, which src/explain provides, or under a limit on its depth.

:- module('$explain',
          [why/1, why_not/1, sld_tree/1, sld_tree/2, profile/1, call_with_depth_limit/3, '$draw_proof'/2, '$deepen'/1]).

:- meta_predicate why(0), why_not(0), sld_tree(0), sld_tree(0, +), profile(0), call_with_depth_limit(0, +, -).

%!  why(:Goal) is semidet.
%   Prints the proof of each answer to Goal as a tree. Binds nothing, and fails if there is no answer.
why(Goal) :-
    observe(why, Goal, Outcome, Report),
    print_wrapped(Report),
    conclude(Outcome).

%   '$draw_proof'(+Module:Goal, +File)
%   Is why/2.
'$draw_proof'(Goal, File) :-
    \+ \+ ( observe(why_picture, Goal, Outcome, Report),
            (   Outcome == answers(1) -> '$save_picture'(Report, File) ; print_wrapped(Report) ),
            conclude(Outcome)
          ).

%!  why_not(:Goal) is det.
%   Explains why Goal fails: how far each clause got, or why it was not tried. Binds nothing.
why_not(Goal) :-
    \+ \+ ( observe(why_not, Goal, Outcome, Report),
            print_wrapped(Report),
            ignore(conclude(Outcome))
          ).

%!  sld_tree(:Goal) is det.
%   Prints the tree that Prolog searches for Goal, with its answers, its failures and the branches that cuts remove.
sld_tree(Goal) :-
    observe(sld_text, Goal, Outcome, Report),
    write(Report),
    ignore(conclude(Outcome)).

%!  sld_tree(:Goal, +File) is det.
%   Writes the tree of sld_tree/1 to File as an SVG picture.
sld_tree(Goal, File) :-
    observe(sld_picture, Goal, Outcome, Picture),
    '$save_picture'(Picture, File),
    ignore(conclude(Outcome)).

%!  profile(:Goal) is semidet.
%   Runs Goal once, and prints how often each predicate was called, was redone, succeeded and failed.
profile(Goal) :-
    observe(profile, Goal, Outcome, Report),
    print_wrapped(Report),
    conclude(Outcome).

% The bindings of an answer stay only if the observer wants no more.
observe(Kind, Goal, Outcome, Report) :-
    '$begin_observing'(Kind, Goal, Place, Search),
    catch(ignore(search(Search)), Ball, true),
    '$end_observing'(Ball, Answers, Report),
    '$hand_back'(Place),
    (   nonvar(Ball) -> Outcome = raised(Ball) ; Outcome = answers(Answers) ).

search(search(Body, Module, Scope)) :-
    '$begin_search'(Scope),
    '$step_body'(Body, Module, Scope, []),
    '$take_answers'(Scope, Answers),
    (   Answers == [] -> true ; '$prove_answers'(Answers, Scope) ),
    '$answer_found'(Scope).

conclude(raised(Ball)) :- '$rethrow'(Ball).
conclude(answers(Count)) :- Count > 0.

%!  call_with_depth_limit(:Goal, +Limit, -Result) is nondet.
%   Runs Goal, failing any call that is more than Limit deep. Result is the greatest depth reached, or
%   depth_limit_exceeded in a last solution if Goal fails after reaching the limit.
call_with_depth_limit(Goal, Limit, Result) :-
    Gauge = gauge(Limit, 1),
    '$level'(Before),
    (   '$limit_depth'(Gauge, Place),
        '$level'(Inside),
        call(Goal),
        arg(2, Gauge, Reached),
        (   '$deterministic'(Inside) -> '$cut'(Before) ; '$bookmark'('$deepen'(Gauge)) ),
        '$hand_back'(Place),
        Result = Reached
    ;   arg(2, Gauge, Reached),
        Reached > Limit,
        Result = depth_limit_exceeded
    ).

% Each solution measures its depth afresh.
'$deepen'(Gauge) :-
    nb_setarg(2, Gauge, 1),
    '$keep_stepping',
    fail.
