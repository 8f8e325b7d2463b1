% Loads the teacher's file, and turns what it defined into goals that make a private copy of that in another engine.
%
% The file is loaded into the module `tests`. In the copy every module's name starts with a secret key, and so does that
% of runner.pl, which is copied along with them. The tests themselves are not copied: each engine is given one as a term.

:- module(grading_reader, []).

:- dynamic said/1.                  % said(Module:Goal): a directive whose effect no clause shows
:- dynamic key/1.
:- dynamic copied/1.                % copied(Module)
:- dynamic standard_operator/3.

system:goal_expansion(Goal, Expanded) :-
    prolog_load_context(term, Term),
    subsumes_term((:- _), Term),
    (   is_remembered(Goal)
    ->  Expanded = (Goal, context_module(Module), assertz(grading_reader:said(Module:Goal)))
    ;   runs_tests(Goal),
        Expanded = true
    ).

is_remembered(under_test(_)).
is_remembered(submitted(_)).
is_remembered(set_test_options(_)).
is_remembered(table(_)).
is_remembered(use_module(_)).
is_remembered(use_module(_, _)).
is_remembered(ensure_loaded(_)).

% There is no submission to run them on yet.
runs_tests(run_tests).
runs_tests(run_tests(_)).
runs_tests(initialization(Goal)) :- nonvar(Goal), runs_tests(Goal).

%!  load(+File) is det.
load(File) :-
    forall(current_op(Priority, Type, user:Name), assertz(standard_operator(Priority, Type, Name))),
    load_files(tests:File, []).

%!  prepare(+Key, +Path, +Toolkit) is det.
%   Fills in the facts of runner.pl. Path is the tests' whole path, and Toolkit names the files that anyone may load.
prepare(Key, Path, Toolkit) :-
    assertz(key(Key)),
    forall(( member(Flag, [iso, occurs_check]), current_prolog_flag(Flag, Value) ), tell_runner(own_flag(Flag, Value))),
    set_prolog_flag(iso, false),
    forall(distinct(Module, is_teachers(Module)), assertz(copied(Module))),
    forall(( copied(Module), has_tests(Module, Path), private_name(Module, Name) ), tell_runner(test_module(Name))),
    forall(member(Bundled, Toolkit), tell_runner(toolkit(Bundled))),
    forall(distinct(Head, tested(Head)), tell_runner(tested(Head))),
    forall(given(Head), give(Head)),
    forall(last_step(Goal), tell_runner(last_step(Goal))),
    assertz(copied(grading_runner)).

tell_runner(Fact) :-
    assertz(grading_runner:Fact).

is_teachers(tests).
is_teachers(Module) :-
    current_test(_, _, _, Module:_, _).
is_teachers(Module) :-
    module_property(Module, class(user)),
    \+ memberchk(Module, [user, prolog, grading_reader, grading_runner]).

% The other modules are those of files that the tests import, such as a model answer, where no name is under test.
has_tests(Module, Path) :-
    (   module_property(Module, file(File)),
        File \== Path
    ->  once(( current_test_unit(_, Unit, _), source_file(Unit:_, File) ))
    ;   true
    ).

private_name(Module, Name) :-
    key(Key),
    atom_concat(Key, Module, Name).

tested(Head) :-
    said(_:under_test(Indicators)),
    member(Indicator, Indicators),
    pi_head(Indicator, Head).

pi_head(Name/Arity, Head) :- functor(Head, Name, Arity).
pi_head(Name//Arity, Head) :- All is Arity + 2, functor(Head, Name, All).

own(Module, Head) :-
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity),
    \+ predicate_property(Module:Head, imported_from(_)).

% What is done once the submission has loaded, since that may have done otherwise.
last_step(set_test_options(Options)) :-
    said(_:set_test_options(Options)).
last_step(nb_setval(Name, Value)) :-
    nb_current(Name, Value),
    \+ sub_atom(Name, 0, _, _, $).
last_step(recordz(Key, Term)) :-
    recorded(Key, Term).


% The tests

%!  test(-Name, -Points, -Hidden, -Test) is nondet.
%   Test is what runner.pl takes. A blocked test is left out.
test(Title, Points, Hidden, test(Module:Goal, Options, UnitOptions)) :-
    listed(Title, _, Unit:Body, Own, Shared),
    append(Own, Shared, All),
    \+ memberchk(blocked(_), All),
    ( memberchk(points(Points), Own) -> true ; Points = 1 ),
    ( memberchk(hidden, All) -> Hidden = true ; Hidden = false ),
    private_name(Unit, Module),
    private(t(Body, Own, Shared), t(Goal, Options, UnitOptions)).

listed(Title, Line, Module:Body, Options, UnitOptions) :-
    current_test(Unit, Name, Line, Module:Body, Options),
    current_test_unit(Unit, Module, UnitOptions),
    format(string(Title), '~w:~W', [Unit, Name, [numbervars(true)]]).

%!  submitted(-File) is nondet.
submitted(File) :-
    distinct(File, ( said(_:submitted(Files)), member(Name, Files), format(string(File), '~w', [Name]) )).

%!  mistake(-Text) is nondet.
%   Something that would make the marks wrong.
mistake(Text) :-
    distinct(Text, ( mistake(Template, Arguments), format(string(Text), Template, Arguments) )).

mistake('there are no tests: they stand between `:- begin_tests(Name).` and `:- end_tests(Name).`', []) :-
    \+ current_test(_, _, _, _, _).
mistake('every test is blocked', []) :-
    once(current_test(_, _, _, _, _)),
    \+ test(_, _, _, _).
mistake('the test ~w, on line ~d, cannot have the option `~q`', [Title, Line, Option]) :-
    listed(Title, Line, _, Options, _),
    member(Option, Options),
    \+ is_test_option(Option).
mistake('the test ~w, on line ~d, has points/1 twice', [Title, Line]) :-
    listed(Title, Line, _, Options, _),
    select(points(_), Options, Others),
    memberchk(points(_), Others).
mistake('the unit ~w cannot have the option `~q`', [Unit, Option]) :-
    current_test_unit(Unit, Options),
    member(Option, Options),
    \+ memberchk(Option, [setup(_), cleanup(_), condition(_), blocked(_), timeout(_), sto(_), hidden]).
mistake('~q is under test, but the tests define it in `user`', [Name/Arity]) :-
    tested(Head),
    own(user, Head),
    \+ predicate_property(user:Head, number_of_clauses(0)),
    functor(Head, Name, Arity).

%!  doubt(-Text) is nondet.
%   Something that may not be what the teacher meant.
doubt(Text) :-
    member(Head, [test(_), test(_, _)]),
    own(tests, Head),
    predicate_property(tests:Head, line_count(Line)),
    format(string(Text), 'the test on line ~d is outside any unit, so it is not run', [Line]).


% The copy

%!  sealed(-Module) is nondet.
sealed(given_by_tests).
sealed(Name) :-
    copied(Module),
    private_name(Module, Name).

%!  step(-Goal) is nondet.
%   The goals that make the copy, in order.
step(set_random(seed(0))).
step(op(Priority, Type, user:Name)) :-
    current_op(Priority, Type, user:Name),
    \+ standard_operator(Priority, Type, Name).
step(user:Goal) :-
    replayed(user, Goal).
step(user:use_module(File)) :-
    distinct(File, toolkit_import(_, File)).
step(Name:Goal) :-
    copied(Module),
    private_name(Module, Name),
    definition(Module, Original),
    private(Original, Goal).
step(assertz(given_by_tests:(goal(Number, Variables) :- Goal))) :-
    bridge(Number, Variables, Original),
    private(Original, Goal).
step(compile_predicates(given_by_tests:goal/2)) :-
    once(bridge(_, _, _)).

definition(Module, set_prolog_flag(Name:unknown, Action)) :-
    current_prolog_flag(Module:unknown, Action),
    private_name(Module, Name).
definition(Module, Goal) :-
    replayed(Module, Goal).
definition(Module, Goal) :-
    own(Module, Head),
    Head \= 'unit test'(_, _, _, _),
    \+ is_students(Module, Head),
    predicate_step(Module, Head, Goal).
% A unit sees the predicates of the module that it is in, and the facts in `user` hide the library's.
definition(Module, import(Source:Name/Arity)) :-
    Module \== grading_runner,
    ( copied(Owner) ; Owner = user ),
    own(Owner, Head),
    predicate_property(Module:Head, imported_from(Owner)),
    \+ is_students(Module, Head),
    functor(Head, Name, Arity),
    ( Owner == user -> Source = user ; private_name(Owner, Source) ).

predicate_step(Module, Head, meta_predicate(Modes)) :-
    predicate_property(Module:Head, meta_predicate(Modes)).
predicate_step(_, Head, dynamic(Name/Arity)) :-
    functor(Head, Name, Arity).
predicate_step(Module, Head, assertz((Head :- Body))) :-
    clause(Module:Head, Body).
predicate_step(Module, Head, compile_predicates(Name/Arity)) :-
    predicate_property(Module:Head, static),
    functor(Head, Name, Arity).

replayed(Module, Goal) :-
    said(Importer:Said),
    % A unit sees what the file around it has imported.
    ( Importer == Module -> true ; is_test_module(Importer), current_test_unit(_, Module, _) ),
    Said =.. [Loader, Files|Imports],
    memberchk(Loader, [use_module, ensure_loaded]),
    ( is_list(Files) -> member(library(Name), Files) ; Files = library(Name) ),
    Goal =.. [use_module, library(Name)|Imports].
replayed(Module, table(Declaration)) :-
    said(Module:table(Declaration)).

is_students(Module, Head) :-
    grading_runner:tested(Head),
    is_test_module(Module).

is_test_module(Module) :-
    private_name(Module, Name),
    grading_runner:test_module(Name).

%   private(+Term, -Copy)
%   Each Module:Goal in Copy names the module that is meant, whatever modules the submission has.
private(Term, Copy) :-
    (   \+ compound(Term)
    ->  Copy = Term
    ;   Term = Module:Inner,
        atom(Module),
        meant(Module, Inner, Name)
    ->  Copy = Name:New,
        private(Inner, New)
    ;   compound_name_arguments(Term, Name, Arguments),
        maplist(private, Arguments, New),
        compound_name_arguments(Copy, Name, New)
    ).

% A pair such as search:depth may only be data.
meant(Module, Inner, Name) :-
    copied(Module),
    (   callable(Inner)
    ->  functor(Inner, Functor, _),
        once(( memberchk(Functor, [/, :-]) ; current_predicate(Module:Functor/_)
             ; predicate_property(Module:Inner, built_in)
            ))
    ;   var(Inner)
    ),
    private_name(Module, Name).
meant(user, Inner, Name) :-
    callable(Inner),
    \+ \+ grading_runner:tested(Inner),
    private_name(tests, Name).
meant(Module, Inner, Name) :-
    callable(Inner),
    module_property(Module, class(library)),
    predicate_property(system:Inner, imported_from(Module)),
    private_name(grading_runner, Name).


% What the tests give to the submission

:- dynamic bridge/3.                % bridge(Number, Variables, Module:Goal)

given(Head) :-
    current_predicate(user:Name/Arity),
    \+ memberchk(Name, [term_expansion, goal_expansion, message_hook]),
    functor(Head, Name, Arity),
    \+ toolkit_import(Head, _).

toolkit_import(Head, File) :-
    current_predicate(user:Name/Arity),
    functor(Head, Name, Arity),
    predicate_property(user:Head, imported_from(Module)),
    module_property(Module, file(File)),
    grading_runner:toolkit(File).

give(Head) :-
    ( predicate_property(user:Head, multifile) -> Kind = shared ; Kind = whole ),
    tell_runner(given(Head, Kind)),
    forall(given_clause(Head, Body),
           (   given_body(Body, user, Plain, Guarded, Names, []),
               tell_runner(given_clause(Head, Plain, Guarded, Names))
           )).

given_clause(Head, Body) :-
    (   predicate_property(user:Head, imported_from(Module))
    ->  Body = Module:Head
    ;   clause(user:Head, Body)
    ).

%   given_body(+Body, +Module, -Plain, -Guarded)//
%   A submission may read the clauses that it is given, as a meta-interpreter does. So they stay as they were written,
%   except that a goal which needs the tests' own predicates is called over a bridge, which hides their module. In Guarded
%   so is any goal that mentions the library; the list has those predicates.
given_body(Body, Module, Plain, Guarded) -->
    (   { nonvar(Body), Body = Other:Inner, atom(Other) }
    ->  given_body(Inner, Other, Plain, Guarded)
    ;   { nonvar(Body), Body =.. [Control, A, B], memberchk(Control, [',', ;, ->, *->]) }
    ->  given_body(A, Module, PlainA, GuardedA),
        given_body(B, Module, PlainB, GuardedB),
        { Plain =.. [Control, PlainA, PlainB], Guarded =.. [Control, GuardedA, GuardedB] }
    ;   { Module == user ; Body == ! }
    ->  { Plain = Body, Guarded = Body }
    ;   { term_variables(Body, Variables),
          flag(grading_bridges, Number, Number + 1),
          private_name(Module, Name),
          ( copied(Module) -> Goal = Name:Body ; Goal = Module:Body ),
          assertz(bridge(Number, Variables, Goal)),
          Bridged = given_by_tests:goal(Number, Variables),
          findall(Head, mentioned(Module, Body, library, Head), Heads),
          ( copied(Module), \+ mentioned(Module, Body, teacher, _) -> Plain = Body ; Plain = Bridged ),
          ( Heads == [] -> Guarded = Plain ; Guarded = Bridged )
        },
        sequence(Heads)
    ).

sequence(Items, List, Rest) :-
    append(Items, Rest, List).

% A closure has fewer arguments than its predicate.
mentioned(Module, Goal, Whose, Head) :-
    sub_term(Term, Goal),
    callable(Term),
    Term \= [_|_],
    functor(Term, Name, Least),
    ( Term == Goal -> Most = Least ; Most is Least + 4 ),
    between(Least, Most, Arity),
    functor(Head, Name, Arity),
    predicate_property(Module:Head, defined),
    \+ predicate_property(Module:Head, iso),
    \+ grading_runner:tested(Head),
    ( predicate_property(Module:Head, imported_from(Owner)) -> Owner \== user ; Owner = Module ),
    (   copied(Owner)
    ->  Whose = teacher
    ;   predicate_property(system:Head, defined)
    ->  Whose = library
    ;   Whose = teacher
    ).
