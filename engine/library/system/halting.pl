% Goals that run when the program halts.

:- module('$halting', [at_halt/1, '$halt'/1]).

:- meta_predicate at_halt(0).

:- dynamic pending/2.               % pending(Goal, File:Line or running), in the order in which they will run

%!  at_halt(:Goal) is det.
%   Runs Goal once when the program halts. Goals from directives run in the order of their files, after the others,
%   which run latest first.
at_halt(Goal) :-
    strip_module(Goal, _, Plain),
    (   var(Plain)
    ->  throw(error(instantiation_error, context(system:at_halt/1, _)))
    ;   \+ callable(Plain)
    ->  throw(error(type_error(callable, Plain), context(system:at_halt/1, _)))
    ;   source_location(File, Line)
    ->  (   pending(Known, File:Line), Known =@= Goal -> true ; assertz(pending(Goal, File:Line)) )
    ;   asserta(pending(Goal, running))
    ).

%   '$halt'(+Status)
%   A goal is forgotten before it runs, so one that halts does not run again.
'$halt'(Status) :-
    (   retract(pending(Goal, _))
    ->  (   catch(Goal, Ball, '$report_raised'(Ball))
        ->  true
        ;   strip_module(Goal, _, Plain),
            print_message(warning, format("the goal `~q` of at_halt/1 failed", [Plain]))
        ),
        '$halt'(Status)
    ;   '$exit'(Status)
    ).
