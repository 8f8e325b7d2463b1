% Unit tests. The clauses between begin_tests/1 and end_tests/1 load into a module of their own, where a hook
% turns each test/1,2 clause into a clause of 'unit test'/4.
%
% Running a test gives a result: passed, passed_with_choices, skipped, blocked(Reason) or failed(Expected, Actual),
% where Expected and Actual are text.

:- module(plunit,
          [ begin_tests/1, begin_tests/2, end_tests/1, run_tests/0, run_tests/1, current_test_unit/2, current_test/5,
            load_test_files/1, set_test_options/1, run_counted_tests/0, test_outcome/7, running_test/3,
            current_test_unit/3, is_test_option/1, judge_test/5, submitted/1, under_test/1, '$expand_test'/2
          ]).

:- declaration([begin_tests/1, begin_tests/2, end_tests/1]).
:- generated('unit test'/4).

:- meta_predicate judge_test(0, +, +, -, -).

:- dynamic unit/3.                  % unit(Name, Module, Options)
:- dynamic open_unit/2.             % open_unit(Name, OuterModule), innermost first
:- dynamic unit_file/3.             % unit_file(Name, File, Module)
:- dynamic running/2.               % running(Unit, Title)
:- dynamic setting/1.

%!  begin_tests(+Unit) is det.
%   A directive that opens a unit of tests: clauses `test(Name) :- Goal` and `test(Name, Options) :- Goal`. The options
%   are true(Condition), all(X == List), set(X == List), fail, throws(Ball), error(Formal), nondet, forall(Generator),
%   setup(Goal), cleanup(Goal), condition(Goal), timeout(Seconds), sto(Trees), blocked(Reason) and fixme(Reason),
%   and for --grade points(N) and hidden.

begin_tests(Unit) :-
    begin_tests(Unit, []).

%!  begin_tests(+Unit, +Options) is det.
%   As begin_tests/1, with setup(Goal), cleanup(Goal), condition(Goal), blocked(Reason) or hidden for the whole unit, and
%   timeout(Seconds) or sto(Trees) for each test that has none of its own.

begin_tests(Unit, Options) :-
    must_be(atom, Unit),
    '$check_options'(begin_tests/2, Options,
                     [setup(_), cleanup(_), condition(_), blocked(_), timeout(_), sto(_), hidden]),
    ( source_location(File, _) -> true ; File = user ),
    unit_module(Unit, File, Module),
    retractall(unit(Unit, Module, _)),
    assertz(unit(Unit, Module, Options)),
    '$open_inner_module'(Module, '$expand_test', Outer),
    asserta(open_unit(Unit, Outer)).

% Two files may each have a unit of one name, and then the tests of both are run.
unit_module(Unit, File, Module) :-
    unit_file(Unit, File, Module),
    !.
unit_module(Unit, File, Module) :-
    (   unit_file(Unit, _, _)
    ->  atomic_list_concat([plunit, Unit, File], '_', Module)
    ;   atom_concat(plunit_, Unit, Module)
    ),
    assertz(unit_file(Unit, File, Module)).

%!  end_tests(+Unit) is det.
%   A directive that closes the unit that begin_tests/1 opened.

end_tests(Unit) :-
    (   retract(open_unit(Open, Outer))
    ->  '$set_source_module'(_, Outer),
        (   Open == Unit
        ->  true
        ;   format(atom(Hint), 'the unit that is open is ~q', [Open]),
            throw(error(existence_error(test_unit, Unit), context(end_tests/1, Hint)))
        )
    ;   throw(error(existence_error(test_unit, Unit), context(end_tests/1, 'begin_tests/1 must come first')))
    ).

% The number tells apart tests of the same name, and the cut keeps the other tests from counting as choice points.
'$expand_test'(Term, ('unit test'(Number, Name, Options, File:Line) :- !, Body)) :-
    ( Term = (Head :- Body) -> true ; Head = Term, Body = true ),
    nonvar(Head),
    ( Head = test(Name) -> Options = [] ; Head = test(Name, Options) ),
    source_location(File, Line),
    flag('$tests', Number, Number + 1).

%!  current_test_unit(?Unit, ?Options) is nondet.
%   Unit has been loaded, with these Options.

current_test_unit(Unit, Options) :-
    unit(Unit, _, Options).

%!  current_test_unit(?Unit, ?Module, ?Options) is nondet.
%   As current_test_unit/2, with the Module that holds the unit's clauses.

current_test_unit(Unit, Module, Options) :-
    unit(Unit, Module, Options).

%!  current_test(?Unit, ?Name, ?Line, ?Body, ?Options) is nondet.
%   Unit has a test called Name, which starts at Line.

current_test(Unit, Name, Line, Module:Body, Options) :-
    unit(Unit, Module, _),
    clause(Module:'unit test'(_, Name, Given, _:Line), (!, Body)),
    option_list(Given, Options).

%!  submitted(+Files) is det.
%   A directive that tells --grade which files of a student's folder to load.

submitted(Files) :-
    must_be(list, Files),
    forall(member(File, Files), ( string(File) -> true ; must_be(atom, File) )).

%!  under_test(+Indicators) is det.
%   A directive that tells --grade which predicates, each Name/Arity or Name//Arity, the student must define.

under_test(Indicators) :-
    must_be(list, Indicators),
    maplist(expect_definable, Indicators).

expect_definable(Indicator) :-
    must_be(nonvar, Indicator),
    (   ( Indicator = Name/Written, Hidden = 0 ; Indicator = Name//Written, Hidden = 2 )
    ->  must_be(atom, Name),
        must_be(nonneg, Written),
        Arity is Written + Hidden,
        functor(Head, Name, Arity),
        ( predicate_property(system:Head, iso) -> permission_error(modify, static_procedure, Indicator) ; true )
    ;   type_error(predicate_indicator, Indicator)
    ).

%!  load_test_files(+Options) is det.
%   For each loaded file NAME.pl or NAME.pro, loads NAME.plt if there is one. It has no options.

load_test_files(Options) :-
    '$check_options'(load_test_files/1, Options, []),
    forall(( source_file(File),
             file_name_extension(Base, _, File),
             file_name_extension(Base, plt, Tests),
             exists_file(Tests)
           ),
           ensure_loaded(user:Tests)).

%!  set_test_options(+Options) is det.
%   With silent(true), run_tests/0 reports only what went wrong. timeout(Seconds) limits each test that has no limit of
%   its own. With sto(true), a test that does not say which trees it needs must pass with the occurs check too.

set_test_options(Options) :-
    '$check_options'(set_test_options/1, Options,
                     [ silent(_), timeout(_), sto(_), load(always), load(normal), run(manual), cleanup(false),
                       concurrent(false), jobs(1), output(always), format(log)
                     ]),
    findall(Setting, setting(Setting), Old),
    merge_options(Options, Old, New),
    retractall(setting(_)),
    forall(member(Setting, New), assertz(setting(Setting))).

%!  run_tests is semidet.
%   Runs all the loaded tests, and reports on standard error. Fails if any test does.

run_tests :-
    findall(Unit, unit(Unit, _, _), Names),
    list_to_set(Names, Units),
    run_tests(Units).

%!  run_counted_tests is semidet.
%   As run_tests/0, with the count that running_test/3 gives starting from zero. This is what `--test` runs.

run_counted_tests :-
    flag('$tests_passed', _, 0),
    run_tests.

%!  run_tests(+Which) is semidet.
%   As run_tests/0, for a Unit, a Unit:Test, or a list of these. Each unit is set up once.

run_tests(Which) :-
    findall(Unit-Name, chosen(Which, Unit, Name), Chosen),
    pairs_keys(Chosen, Mentioned),
    list_to_set(Mentioned, Units),
    findall(Outcome,
            ( member(Unit, Units),
              findall(Name, member(Unit-Name, Chosen), Names),
              unit_result(Unit, Names, Title, Place, Result),
              report(Result, Unit, Title, Place),
              outcome(Result, Outcome, _, _)
            ),
            Outcomes),
    summarise(Outcomes),
    \+ memberchk(failed, Outcomes).

%!  test_outcome(-Unit, -Title, -File, -Line, -Outcome, -Expected, -Actual) is nondet.
%   Runs one test for each answer, silently. Outcome is passed, skipped, blocked or failed, and then Expected and Actual
%   say how.

test_outcome(Unit, Title, File, Line, Outcome, Expected, Actual) :-
    flag('$tests_passed', _, 0),
    unit_result(Unit, [_], Title, File:Line, Result),
    outcome(Result, Outcome, Expected, Actual).

%!  running_test(-Unit, -Title, -Passed) is semidet.
%   A test has begun and not ended, as when a limit has stopped it, after so many had Passed.

running_test(Unit, Title, Passed) :-
    running(Unit, Title),
    flag('$tests_passed', Passed, Passed).

outcome(passed, passed, '', '').
outcome(passed_with_choices, passed, '', '').
outcome(skipped, skipped, '', '').
outcome(blocked(_), blocked, '', '').
outcome(failed(Expected, Actual), failed, Expected, Actual).

chosen(Which, Unit, Name) :-
    must_be(nonvar, Which),
    (   is_list(Which)
    ->  member(One, Which),
        chosen(One, Unit, Name)
    ;   Which = Unit:Names
    ->  ( is_list(Names) -> member(Name, Names) ; Name = Names ),
        ( \+ current_test(Unit, Name, _, _, _) -> existence_error(unit_test, Unit:Name) ; true )
    ;   unit(Which, _, _)
    ->  Unit = Which
    ;   existence_error(unit_test, Which)
    ).


% Running

% unit_result(?Unit, +Names, -Title, -Place, -Result) is nondet: runs the tests whose names unify with one of Names.
unit_result(Unit, Names, Title, Place, Result) :-
    unit(Unit, Module, Options),
    Test = 'unit test'(Number, Name, _, Place),
    findall(Test, ( member(Name, Names), clause(Module:Test, _) ), Named),
    ( Names = [_] -> Tests = Named ; findall(Test, distinct(Number, member(Test, Named)), Tests) ),
    inherited(Options, Defaults),
    prepare(Options, Module, State),
    (   State == ready
    ->  call_cleanup(( member(Test, Tests),
                       test_result(Unit, Module, Defaults, Test, Title, Result)
                     ),
                     clean_up(Options, Module))
    ;   member(Test, Tests),
        title(Name, [], Title),
        Result = State
    ).

test_result(Unit, Module, Defaults, Test, Title, Result) :-
    Test = 'unit test'(_, Name, Given, _),
    test_case(Module, Given, Defaults, Variables, Case),
    title(Name, Variables, Title),
    ( Case = options(Options) -> run(Unit, Title, Module:Test, Options, Result) ; Result = Case ).

%!  judge_test(:Goal, +Options, +UnitOptions, -Values, -Result) is nondet.
%   Runs Goal, silently, as the only test of a unit. There is an answer for each case of forall/1, with its Values as text,
%   and Result is passed, skipped, blocked(Reason) or failed(Expected, Actual).

judge_test(Qualified, Given, UnitOptions, Text, Result) :-
    strip_module(Qualified, Module, Goal),
    inherited(UnitOptions, Defaults),
    prepare(UnitOptions, Module, State),
    (   State == ready
    ->  call_cleanup(( test_case(Module, Given, Defaults, Variables, Case),
                       values_text(Variables, Text),
                       ( Case = options(Options) -> run_case(Module:Goal, Options, Found) ; Found = Case )
                     ),
                     clean_up(UnitOptions, Module))
    ;   Text = '',
        Found = State
    ),
    ( Found == passed_with_choices -> Result = passed ; Result = Found ).

% test_case(+Module, +Given, +Defaults, -Variables, -Case) is nondet: Case is options(Options), with the Variables of
% forall/1 bound, or else the result of a test that cannot be run.
test_case(Module, Given, Defaults, Variables, Case) :-
    option_list(Given, Own),
    ( Own = [_, _|_] -> warn_of_overruled(Own) ; true ),
    append(Own, Defaults, Options),
    (   member(Option, Options),
        \+ known_option(Option)
    ->  Variables = [],
        failure(text('a test option'), value(Option), Case)
    ;   memberchk(forall(Generator), Options),
        \+ memberchk(blocked(_), Options)
    ->  term_variables(Generator, Variables),
        attempt(findall(Variables, Module:Generator, Instances), Generated),
        (   Generated = exception(_)
        ->  failure(text('answers from forall'), Generated, Case)
        ;   member(Variables, Instances),
            Case = options(Options)
        )
    ;   Variables = [],
        Case = options(Options)
    ).

% The options that a test has from its unit, and then from set_test_options/1. The first of a name counts.
inherited(Options, Defaults) :-
    findall(Default,
            (   member(Default, [timeout(_), sto(_)]), option(Default, Options)
            ;   Default = timeout(_), setting(Default)
            ),
            Defaults).

% A test has one expectation, though that may be several conditions, and one option of each other name.
warn_of_overruled(Options) :-
    expectation(Options, Expectation),
    findall(Option,
            (   append(Earlier, [Option|_], Options),
                known_option(Option),
                Option \== true(true),
                functor(Option, Name, Arity),
                functor(Alike, Name, Arity),
                (   memberchk(Name, [true, fail, throws, all, set]),
                    Alike \= Expectation
                ->  true
                ;   Name \== true,
                    memberchk(Alike, Earlier),
                    Alike \== Option
                )
            ),
            Overruled),
    '$ignored_options'(test/2, Overruled).

title(Name, Variables, Title) :-
    values_text(Variables, Text),
    (   Text == ''
    ->  format(atom(Title), '~w', [Name])
    ;   format(atom(Title), '~w with ~w', [Name, Text])
    ).

values_text(Variables, Text) :-
    include(nonvar, Variables, Values),
    ( Values == [] -> Text = '' ; describe(value(Values), Text) ).

option_list(Given, Options) :-
    ( is_list(Given) -> List = Given ; List = [Given] ),
    maplist(long_form, List, Options).

long_form(Option, Long) :-
    (   var(Option)
    ->  Long = Option
    ;   functor(Option, Name, 2),
        current_op(700, xfx, Name)
    ->  Long = true(Option)
    ;   short_for(Option, Meaning)
    ->  Long = Meaning
    ;   Long = Option
    ).

short_for(true, true(true)).
short_for(false, fail).
short_for(exception(Ball), throws(Ball)).
short_for(error(Formal), throws(error(Formal, _))).
short_for(error(Formal, Context), throws(error(Formal, Context))).
short_for(fixme(Reason), blocked(Reason)).

comparison(Term, Compare, Actual, Expected) :-
    compound(Term),
    Term =.. [Compare, Actual, Expected],
    memberchk(Compare, [=, ==, =:=, =@=]).

%!  is_test_option(@Option) is semidet.
%   A test may have this Option.

is_test_option(Option) :-
    long_form(Option, Long),
    \+ \+ known_option(Long).

known_option(Option) :-
    nonvar(Option),
    (   ( Option = all(Check) ; Option = set(Check) )
    ->  comparison(Check, _, _, _)
    ;   Option = sto(Trees)
    ->  nonvar(Trees),
        occurs_check_for(Trees, _)
    ;   Option = timeout(Seconds)
    ->  number(Seconds)
    ;   Option = points(Points)
    ->  number(Points),
        Points >= 0,
        Points =< 1000000000
    ;   memberchk(Option,
                  [ true(_), fail, throws(_), nondet, forall(_), setup(_), cleanup(_), condition(_), blocked(_), hidden
                  ])
    ).

run(Unit, Title, Module:Test, Options, Result) :-
    retractall(running(_, _)),
    assertz(running(Unit, Title)),
    run_case(Module:Test, Options, Result),
    retractall(running(_, _)),
    ( outcome(Result, passed, _, _) -> flag('$tests_passed', Passed, Passed + 1) ; true ).

run_case(Test, Options, Result) :-
    (   memberchk(sto(Trees), Options)
    ->  run_with(Trees, Test, Options, Result)
    ;   setting(sto(true))
    ->  run_both_ways(Test, Options, Result)
    ;   run_once(Test, Options, Result)
    ).

run_once(Module:Test, Options, Result) :-
    prepare(Options, Module, State),
    (   State == ready
    ->  expectation(Options, Expectation),
        judge(Expectation, Options, Module, Test, Result),
        clean_up(Options, Module)
    ;   Result = State
    ).

run_with(Trees, Test, Options, Result) :-
    occurs_check_for(Trees, Check),
    current_prolog_flag(occurs_check, Before),
    setup_call_cleanup(set_prolog_flag(occurs_check, Check),
                       findall(Found, once(run_once(Test, Options, Found)), [Result]),
                       set_prolog_flag(occurs_check, Before)).

occurs_check_for(finite_trees, true).
occurs_check_for(rational_trees, false).

run_both_ways(Test, Options, Result) :-
    run_with(rational_trees, Test, Options, First),
    (   outcome(First, passed, _, _),
        run_with(finite_trees, Test, Options, failed(Expected, Actual))
    ->  atom_concat(Actual, ', with the occurs check', Checked),
        Result = failed(Expected, Checked)
    ;   Result = First
    ).

% prepare(+Options, +Module, -State): State is `ready` once the setup is done, or else the result of not running.
prepare(Options, _, blocked(Reason)) :-
    memberchk(blocked(Reason), Options),
    !.
prepare(Options, Module, State) :-
    option(condition(Condition), Options, true),
    attempt(Module:Condition, Checked),
    (   Checked == failure
    ->  State = skipped
    ;   Checked = exception(_)
    ->  failure(text('the condition to succeed or fail'), Checked, State)
    ;   option(setup(Setup), Options, true),
        attempt(Module:Setup, SetUp),
        ( SetUp = success(_) -> State = ready ; failure(text('the setup to succeed'), SetUp, State) )
    ).

clean_up(Options, Module) :-
    option(cleanup(Cleanup), Options, true),
    catch(ignore(Module:Cleanup), Ball, print_message(warning, Ball)).

% attempt(:Goal, -Outcome): runs Goal once. Outcome is success(det), success(nondet), failure or exception(Ball).
attempt(Goal, Outcome) :-
    (   catch(call_cleanup(Goal, Finished = true), Ball, true),
        (   nonvar(Ball)
        ->  Outcome = exception(Ball)
        ;   Finished == true
        ->  Outcome = success(det)
        ;   Outcome = success(nondet)
        )
    ->  true
    ;   Outcome = failure
    ).

attempt(Goal, Options, Outcome) :-
    (   memberchk(timeout(Seconds), Options),
        Seconds > 0
    ->  attempt(call_with_time_limit(Seconds, Goal), Outcome)
    ;   attempt(Goal, Outcome)
    ).

expectation(Options, Expectation) :-
    (   member(Expectation, [fail, throws(_), all(_), set(_)]),
        memberchk(Expectation, Options)
    ->  true
    ;   convlist(condition_of, Options, Conditions),
        Expectation = true(Conditions)
    ).

condition_of(true(Condition), Condition).

% judge(+Expectation, +Options, +Module, +Test, -Result)
judge(true(Conditions), Options, Module, Test, Result) :-
    attempt(Module:Test, Options, Outcome),
    (   Outcome = success(Choices)
    ->  check_conditions(Conditions, Module, Verdict),
        (   Verdict == passed,
            Choices == nondet,
            \+ memberchk(nondet, Options),
            \+ current_prolog_flag(debug, true)
        ->  Result = passed_with_choices
        ;   Result = Verdict
        )
    ;   Conditions = [Condition],
        comparison(Condition, _, _, Expected),
        nonvar(Expected)
    ->  failure(value(Expected), Outcome, Result)
    ;   failure(text(success), Outcome, Result)
    ).
judge(fail, Options, Module, Test, Result) :-
    attempt(Module:Test, Options, Outcome),
    ( Outcome == failure -> Result = passed ; failure(failure, Outcome, Result) ).
judge(throws(Expected), Options, Module, Test, Result) :-
    attempt(Module:Test, Options, Outcome),
    (   Outcome = exception(Ball),
        subsumes_term(Expected, Ball),
        \+ ( var(Expected), Ball == time_limit_exceeded, memberchk(timeout(_), Options) )
    ->  Result = passed
    ;   Outcome = exception(Ball),
        Expected = error(_, Context),
        nonvar(Context)
    ->  failure(value(Expected), value(Ball), Result)
    ;   failure(exception(Expected), Outcome, Result)
    ).
judge(all(Check), Options, Module, Test, Result) :-
    judge_answers(=, Check, Options, Module:Test, Result).
judge(set(Check), Options, Module, Test, Result) :-
    judge_answers(sort, Check, Options, Module:Test, Result).

% Arrange puts both the expected and the actual answers into the order in which they are compared.
judge_answers(Arrange, Check, Options, Goal, Result) :-
    comparison(Check, Compare, Template, Expected),
    attempt(findall(Template, Goal, Answers), Options, Outcome),
    (   Outcome = exception(_)
    ->  failure(value(Expected), Outcome, Result)
    ;   call(Arrange, Answers, Actual),
        (   attempt(( call(Arrange, Expected, Wanted), maplist(Compare, Actual, Wanted) ), Compared),
            Compared = success(_)
        ->  Result = passed
        ;   failure(value(Expected), value(Actual), Result)
        )
    ).

check_conditions([], _, passed).
check_conditions([Condition|Conditions], Module, Result) :-
    attempt(Module:Condition, Outcome),
    (   Outcome = success(_)
    ->  check_conditions(Conditions, Module, Result)
    ;   comparison(Condition, _, Actual, Expected)
    ->  failure(value(Expected), value(Actual), Result)
    ;   describe(value(Condition), Text),
        atom_concat(Text, ' to succeed', Wanted),
        failure(text(Wanted), Outcome, Result)
    ).


% Reporting

failure(Expected, Actual, failed(ExpectedText, ActualText)) :-
    describe(Expected, ExpectedText),
    describe(Actual, ActualText).

describe(text(Text), Text).
describe(success(_), success).
describe(failure, failure).
describe(value(Term), Text) :-
    '$abridge'(Term, Short),
    copy_term_nat(Short, Copy),
    numbervars(Copy, 0, _, [singletons(true)]),
    format(atom(Text), '~W', [Copy, [quoted(true), numbervars(true), spacing(next_argument)]]).
describe(exception(Ball), Text) :-
    (   subsumes_term(error(_, _), Ball)
    ->  Ball = error(Shown, _),
        Kind = 'error '
    ;   Shown = Ball,
        Kind = 'exception '
    ),
    describe(value(Shown), Value),
    atom_concat(Kind, Value, Text).

report(passed, _, _, _).
report(skipped, _, _, _).
report(passed_with_choices, Unit, Title, Place) :-
    heading(Place, Unit, Title, 'passed, but left a choice point; if that is meant, give it the option nondet').
report(blocked(Reason), Unit, Title, Place) :-
    format(atom(News), 'is blocked: ~w', [Reason]),
    heading(Place, Unit, Title, News).
report(failed(Expected, Actual), Unit, Title, Place) :-
    heading(Place, Unit, Title, failed),
    format(string(Text), '    expected: ~w~n    actual:   ~w~n', [Expected, Actual]),
    '$report'(Text).

heading(File:Line, Unit, Title, News) :-
    format(user_error, '~N', []),
    format(string(Text), '~w:~w: test ~w:~w ~w~n', [File, Line, Unit, Title, News]),
    '$report'(Text).

summarise(Outcomes) :-
    msort(Outcomes, Sorted),
    clumped(Sorted, Counts),
    (   setting(silent(true)),
        \+ memberchk(failed, Outcomes)
    ->  true
    ;   Counts == []
    ->  format(user_error, '~N% No tests to run~n', [])
    ;   Counts = [passed-Count],
        Count > 1
    ->  format(user_error, '~N% All ~D tests passed~n', [Count])
    ;   forall(( member(Outcome, [failed, passed, blocked, skipped]), memberchk(Outcome-Count, Counts) ),
               (   ( Count =:= 1 -> Noun = test ; Noun = tests ),
                   format(user_error, '~N% ~D ~w ~w~n', [Count, Noun, Outcome])
               ))
    ).
