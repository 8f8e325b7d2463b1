% Messages that can be switched on by topic, and assertions.

:- module(debug, [debug/1, nodebug/1, debug/3, debugging/1, debugging/2, list_debug_topics/0, assertion/1]).

:- meta_predicate debug(+, +, :), assertion(0).

:- dynamic topic/2.                 % topic(Topic, IsOn)

%!  debug(+Topic) is det.
%   Switches on the debug/3 messages whose topic unifies with Topic.

debug(Topic) :-
    switch(Topic, true).

%!  nodebug(+Topic) is det.
%   Switches off the debug/3 messages whose topic unifies with Topic.

nodebug(Topic) :-
    switch(Topic, false).

% The newest switch that matches a topic decides it.
switch(Topic, IsOn) :-
    forall(( clause(topic(Known, _), true, Reference), subsumes_term(Topic, Known) ), erase(Reference)),
    asserta(topic(Topic, IsOn)).

%!  debug(+Topic, +Format, :Arguments) is det.
%   If Topic is switched on, prints a line on standard error, as format/2 would.

debug(Topic, Format, Qualified) :-
    (   debugging(Topic)
    ->  strip_module(Qualified, Module, Arguments),
        format(string(Line), Format, Module:Arguments),
        format(user_error, '~N% ~w~n', [Line])
    ;   true
    ).

%!  debugging(?Topic) is semidet.
%   Topic is switched on.

debugging(Topic) :-
    once(topic(Topic, IsOn)),
    IsOn == true.

%!  debugging(?Topic, ?IsOn) is nondet.
%   Topic has been switched on (`true`) or off (`false`).

debugging(Topic, IsOn) :-
    topic(Topic, IsOn).

%!  list_debug_topics is det.
%   Prints the topics that have been switched on or off.

list_debug_topics :-
    forall(topic(Topic, IsOn), format('~p~t~30|~w~n', [Topic, IsOn])).

%!  assertion(:Goal) is det.
%   Raises an error if Goal fails or raises one. It keeps none of Goal's bindings.

assertion(Goal) :-
    (   catch(\+ Goal, Ball, broken(Ball, Goal))
    ->  broken(fail, Goal)
    ;   true
    ).

broken(Reason, Goal) :-
    (   Reason == time_limit_exceeded
    ->  throw(Reason)
    ;   strip_module(Goal, Module, Plain),
        throw(error(assertion_error(Reason, Module:Plain), _))
    ).
