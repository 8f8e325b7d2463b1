% Runs one test on one submission. This module is copied into each engine, and sealed, along with the teacher's own.

:- module(grading_runner, []).

% reader.pl supplies these.
:- dynamic own_flag/2.              % own_flag(Flag, Value): as the tests have it
:- dynamic test_module/1.           % test_module(Module): one in which the names under test are the student's
:- dynamic toolkit/1.               % toolkit(File)
:- dynamic tested/1.                % tested(Head)
:- dynamic given/2.                 % given(Head, whole or shared)
:- dynamic given_clause/4.          % given_clause(Head, Body, GuardedBody, LibraryHeads)
:- dynamic last_step/1.             % last_step(Goal)

:- dynamic lacked/1.                % lacked(Name/Arity): the test has called it

%!  before_loading is det.
%   The submission's directives may need the facts that it is given.
before_loading :-
    system:'$unattended',
    forall(given(Head, Kind),
           (   functor(Head, Name, Arity),
               dynamic(user:Name/Arity),
               ( Kind == shared -> multifile(user:Name/Arity) ; true ),
               supply(user, Head)
           )).

%!  after_loading(+Purpose, +Test) is det.
%   Connects the tests to the submission. For the Purpose `explain` nothing may come between them.
after_loading(Purpose, test(_, Options, UnitOptions)) :-
    notrace,
    nodebug,
    findall(Flag-Value,
            (   own_flag(Flag, Own),
                current_prolog_flag(Flag, Value),
                Value \== Own,
                \+ ( Flag == occurs_check, ( memberchk(sto(_), Options) ; memberchk(sto(_), UnitOptions) ) )
            ),
            Theirs),
    findall(Flag-Value, ( member(Flag-_, Theirs), own_flag(Flag, Value) ), Ours),
    current_prolog_flag(iso, Iso),
    with_flags([iso-false], [iso-Iso],
               (   ( current_module(plunit) -> set_test_options([timeout(0), sto(false)]) ; true ),
                   forall(( given(Head, whole), \+ \+ given_clause(Head, _, _, _) ), restore(Head)),
                   forall(last_step(Goal), Goal),
                   ( Purpose == mark, Theirs \== [] -> keep_flags_apart(Theirs, Ours) ; true ),
                   forall(( tested(Head), test_module(Module) ), connect(Module, Head)),
                   forall(reached(dynamic, Module, Head), connect(Module, Head))
               )),
    ( Purpose == mark -> set_flags(Ours) ; true ),
    !.

% A student often leaves the facts of their own trials in the file.
restore(Head) :-
    functor(Head, Name, Arity),
    findall(Module, ( current_predicate(Module:Name/Arity), defined_by_student(Module:Head) ), Modules),
    sort([user|Modules], Owners),
    forall(member(Owner, Owners), ( abolish(Owner:Name/Arity), dynamic(Owner:Name/Arity), supply(Owner, Head) )).

defined_by_student(Module:Head) :-
    \+ predicate_property(Module:Head, imported_from(_)),
    \+ is_toolkit(Module).

is_toolkit(Module) :-
    module_property(Module, file(File)),
    toolkit(File).

supply(Module, Head) :-
    forall(given_clause(Head, Plain, Guarded, Library),
           (   member(Used, Library), \+ given(Used, _), submitted_in(Used, _)
           ->  assertz(Module:(Head :- Guarded))
           ;   assertz(Module:(Head :- Plain))
           )).

% submitted_in(+Head, -Module): what `user` sees of this name is the student's own work.
submitted_in(Head, Module) :-
    predicate_property(user:Head, defined),
    ( predicate_property(user:Head, imported_from(Module)) -> true ; Module = user ),
    (   Module == user
    ->  true
    ;   module_property(Module, class(user)),
        \+ is_toolkit(Module)
    ).

% An import lets the tests assert and retract the student's clauses too.
connect(Module, Head) :-
    functor(Head, Name, Arity),
    (   submitted_in(Head, _)
    ->  import_from(Module, Name/Arity)
    ;   context_module(Here),
        assertz(Module:(Head :- Here:lack(Name/Arity)))
    ).

% This does nothing to a name that keep_flags_apart/2 has defined.
import_from(Module, Indicator) :-
    call(Module:import, user:Indicator).

% The test fails even if it expects an error, or catches this one.
lack(Indicator) :-
    assertz(lacked(Indicator)),
    throw(error(existence_error(procedure, Indicator), Indicator)).

% The flags that change how goals run belong to the whole engine, so they are switched at each call of the student's.
keep_flags_apart(Theirs, Ours) :-
    context_module(Here),
    forall(reached(static, Module, Head), assertz(Module:(Head :- Here:with_flags(Theirs, Ours, user:Head)))).

% reached(+Kind, -Module, -Head): in a module of tests, Head means a static or dynamic predicate of the student's.
reached(Kind, Module, Head) :-
    current_predicate(user:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(user:Head, Kind),
    submitted_in(Head, Owner),
    test_module(Module),
    ( tested(Head) -> true ; predicate_property(Module:Head, imported_from(Owner)) ).

with_flags(Inner, Outer, Goal) :-
    ( set_flags(Inner) ; set_flags(Outer), fail ),
    catch(Goal, Ball, ( set_flags(Outer), throw(Ball) )),
    ( set_flags(Outer) ; set_flags(Inner), fail ).

set_flags(Flags) :-
    forall(member(Flag-Value, Flags), set_prolog_flag(Flag, Value)).

%!  mark(+Test, -Verdict) is det.
%   Verdict is `passed`, lacks(Name/Arity), `skipped`, `no_cases`, or failed(Number, Case, Expected, Actual) for the first
%   case that did not pass. A test has one case unless it has the option forall/1.
mark(test(Goal, Options, UnitOptions), Verdict) :-
    Passed = count(0),
    (   judge_test(Goal, Options, UnitOptions, Case, Result),
        Passed = count(Before),
        Number is Before + 1,
        (   Result == passed -> nb_setarg(1, Passed, Number), fail ; Result = failed(Expected, Actual) )
    ->  Found = failed(Number, Case, Expected, Actual)
    ;   Passed = count(0)
    ->  Found = skipped
    ;   Found = passed
    ),
    ( lacked(Indicator) -> Verdict = lacks(Indicator) ; Verdict = Found ).

%!  explain(+Test, +Number, -Text) is semidet.
%   Says why the goal of that case has no solution, if it should have one. An error that it raises is left to the host.
explain(test(Module:Goal, Options, UnitOptions), Number, Text) :-
    \+ memberchk(fail, Options),
    \+ memberchk(throws(_), Options),
    set_up(Module, UnitOptions),
    (   memberchk(forall(Generator), Options)
    ->  findall(Generator, Module:Generator, Cases),
        nth1(Number, Cases, Generator)
    ;   true
    ),
    set_up(Module, Options),
    \+ Module:Goal,
    clean_up(Module, Options),
    set_up(Module, Options),
    with_output_to(string(Text), why_not(Module:Goal)).

set_up(Module, Options) :-
    ( memberchk(setup(Goal), Options) -> once(Module:Goal) ; true ).

clean_up(Module, Options) :-
    ( memberchk(cleanup(Goal), Options) -> ignore(Module:Goal) ; true ).
