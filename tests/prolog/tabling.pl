% Tabled predicates: their answers, their modes, the loops that are errors, and what is left after a cut or an
% exception.

:- use_module(library(tabling)).

all(Template, Goal, Sorted) :- findall(Template, Goal, Found), msort(Found, Sorted).

runs(Goal, Count) :- flag(runs, _, 0), forall(Goal, true), flag(runs, Count, Count).
run :- flag(runs, N, N + 1).

edge(a, b).  edge(b, c).  edge(c, a).  edge(c, d).

:- table left/2, right/2, double/2.
left(X, Y) :- left(X, Z), edge(Z, Y).
left(X, Y) :- edge(X, Y).
right(X, Y) :- edge(X, Z), right(Z, Y).
right(X, Y) :- edge(X, Y).
double(X, Y) :- double(X, Z), double(Z, Y).
double(X, Y) :- edge(X, Y).

:- table feeds/2, near/2.
feeds(a, b).
feeds(X, Y) :- feeds(X, Z), near(Z, Y).
near(b, c).
near(c, d).
near(X, Y) :- near(Y, X).
near(X, Y) :- feeds(Y, X).

:- table value//1, access//1.
value(V) --> access(V).
value(N) --> [N], { atom(N), N \== dot }.
access(field(V, F)) --> value(V), [dot, F].

:- table same/2, twice/1, counted/1.
same(X, X).
same(X, Y) :- same(Y, X).
same(f(X, _), g(X)).
twice(_) :- run.
twice(_) :- run.
counted(X) :- run, member(X, [1, 2, 1]).

:- table coins/2.
coins(0, 0).
coins(Sum, N) :-
    Sum > 0,
    findall(K, ( member(C, [1, 5, 8]), C =< Sum, Rest is Sum - C, coins(Rest, K) ), Ks),
    min_list(Ks, M),
    N is M + 1.

% Calls that end their clauses, whose answers go from table to table.
:- table row/2, flipped/2, wrapped/2, doubled/1, far/2.
row(N, X) :- between(1, 600, N), ( N =:= 300 -> X = open(_) ; X is N mod 2 ).
flipped(X, N) :- row(N, X).
wrapped(f(N), _) :- row(N, _).
doubled(N) :- row(N, N).
far(X, Y) :- far(Y, X).
far(N, X) :- row(N, X).

:- table echo/2.
echo(X, X).

:- begin_tests(table_answers, [setup(abolish_all_tables)]).

test(every_kind_of_recursion_ends, [forall(member(Name, [left, right, double])), Ys == [a, b, c, d]]) :-
    all(Y, call(Name, a, Y), Ys).
test(mutual_recursion, Ys-N == [a, b, c, d]-11) :- all(Y, feeds(a, Y), Ys), aggregate_all(count, near(_, _), N).
test(left_recursive_grammar, all(T == [field(field(car, wheel), size)])) :-
    phrase(value(T), [car, dot, wheel, dot, size]).
test(a_long_input_is_shared_and_parsed, N == 301) :-
    findall(Token, ( between(1, 300, _), member(Token, [dot, f]) ), Tokens),
    aggregate_all(count, phrase(value(_), [x|Tokens], _), N).
test(answers_keep_their_variables, Answers =@= [A-A, f(B, _)-g(B), g(C)-f(C, _)]) :- findall(X-Y, same(X, Y), Answers).
test(a_second_call_runs_nothing, First-Second == 1-0) :- runs(counted(_), First), runs(counted(_), Second).
test(a_call_with_no_variables_stops_at_one_proof, N == 1) :- runs(twice(a), N).
test(the_last_answer_leaves_no_choice_point) :- counted(X), X == 2.
test(a_last_call_passes_on_every_answer, Counts == [600, 600, 1, 1199]) :-
    findall(N, ( member(Goal, [flipped(_, _), wrapped(_, _), doubled(_), far(_, _)]), aggregate_all(count, Goal, N) ),
            Counts),
    flipped(X, Y), Y == 300, !, X = open(Free), var(Free).
test(findall_over_finished_tables, N == 27) :- coins(203, N).
test(any_term_is_a_key,
        [forall(member(T, [1.5, "text", 12345678901234567890123, f(), [a|_], '[]', f(X, _, X)])), U == T]) :-
    echo(T, U).
test(an_integer_is_not_a_float, X-Y == 1-1.0) :- echo(1, X), echo(1.0, Y).
test(a_term_that_is_huge_as_a_tree) :-
    numlist(1, 100, Levels), foldl([_, Half, Half-Half]>>true, Levels, leaf, Term), echo(Term, Left-Right), Left == Right.
test(a_cyclic_call_is_refused, error(type_error(acyclic_term, _))) :- X = f(X), echo(X, _).
test(a_changed_term_is_a_new_call, First-Second == 0-1) :-
    numlist(1, 50, Long), echo(s(1, Long), Term), echo(Term, Copy), setarg(1, Copy, 0),
    echo(Copy, s(First, _)), echo(s(1, Long), s(Second, _)).
test(a_constrained_call_has_only_the_answers_that_fit, Ys-Zs == [a, c, d]-[a, b, c, d]) :-
    all(Y, ( dif(Y, b), left(b, Y) ), Ys), all(Z, left(b, Z), Zs).
test(counts_are_repeatable, First == Second) :-
    findall(N, ( between(1, 2, _), abolish_all_tables,
                 call_time(double(d, _) ; true, Used), memberchk(inferences(N), Used) ),
            [First, Second]).

:- end_tests(table_answers).

score(1, 3).  score(1, 1).  score(1, 2).  score(1, 1).  score(2, 5).

:- table first(_, first), last(_, last), sum(_, sum), both(+, min, max).
:- table joined(index, lattice(join/3)), least(_, po(< /2)).
first(K, V) :- score(K, V).
last(K, V) :- score(K, V).
sum(K, V) :- score(K, V).
both(K, V, V) :- score(K, V).
joined(K, [V]) :- score(K, V).
least(K, V) :- score(K, V).
join(Old, New, Both) :- ord_union(Old, New, Both).

:- table route(_, _, lattice(shorter(_, _, _))), gap(_, _, min).
route(X, Y, [X, Y]) :- edge(X, Y).
route(X, Y, Path) :- route(X, Z, Start), edge(Z, Y), append(Start, [Y], Path).
shorter(A, B, Best) :- length(A, M), length(B, N), ( M =< N -> Best = A ; Best = B ).
gap([], [], 0).
gap([C|S], [C|T], N) :- gap(S, T, N).
gap([_|S], [_|T], N) :- gap(S, T, M), N is M + 1.
gap([_|S], T, N) :- gap(S, T, M), N is M + 1.
gap(S, [_|T], N) :- gap(S, T, M), N is M + 1.

:- begin_tests(table_modes, [setup(abolish_all_tables)]).

test(each_mode, [forall(member(Name-Kept, [first-3, last-1, sum-7, joined-[1, 2, 3], least-1])), all(V == [Kept])]) :-
    call(Name, 1, V).
test(each_key_has_one_answer, Pairs == [1-7, 2-5]) :- all(K-V, sum(K, V), Pairs).
test(two_modes_are_kept_apart, Low-High == 1-3) :- both(1, Low, High).
test(a_bound_argument_is_compared_with_the_best) :- both(1, 1, _), \+ both(1, 2, _).
test(a_lattice_over_a_cycle, Paths == [[a, b], [a, b, c], [a, b, c, a], [a, b, c, d]]) :- all(P, route(a, _, P), Paths).
test(edit_distance, N == 6) :- atom_chars(sunflower, A), atom_chars(snowflake, B), gap(A, B, N).
test(an_unknown_mode, error(domain_error(tabled_mode, least))) :- table(cost(_, least)).
test(a_lattice_of_the_wrong_arity, error(domain_error(tabled_mode, join/2))) :- table(cost(_, lattice(join/2))).

:- end_tests(table_modes).

move(a, b).  move(b, c).  move(x, y).  move(y, x).

:- table wins/1, loop/1, tied/1.
wins(X) :- move(X, Y), tnot(wins(Y)).
loop(negation) :- \+ loop(negation).
loop(not) :- not(loop(not)).
loop(forall) :- forall(loop(forall), true).
loop(called) :- Goal = ( true, \+ loop(called) ), call(Goal).
loop(cut_and_fail) :- unless(loop(cut_and_fail)).
loop(findall) :- findall(x, loop(findall), _).
loop(setof) :- setof(x, loop(setof), _).
loop(count) :- aggregate_all(count, loop(count), _).
loop(condition) :- ( loop(condition) -> true ; true ).
tied(X) :- dif(X, a).
unless(Goal) :- call(Goal), !, fail.
unless(_).

:- begin_tests(table_loops, [setup(abolish_all_tables)]).

test(negation_with_no_loop) :- wins(b), tnot(wins(a)).
test(a_loop_through_tnot, error(permission_error(negate, incomplete_table, wins(x)))) :- wins(x).
test(each_kind_of_loop, [forall(member(Kind-Action, [negation-negate, not-negate, forall-negate, called-negate,
        cut_and_fail-negate, findall-collect, setof-collect, count-collect, condition-test])),
        error(permission_error(Action, incomplete_table, loop(Kind)))]) :-
    loop(Kind).
test(tnot_of_an_ordinary_goal, error(permission_error(tnot, non_tabled_procedure, move/2))) :- tnot(move(a, b)).
test(a_constrained_answer, error(type_error(free_of_attvar, tied(_)))) :- tied(_).
test(an_option_that_is_lacking, error(domain_error(table_option, incremental))) :- table(wins/1 as incremental).

:- end_tests(table_loops).

:- dynamic fragile/0.
:- table level/1, steps/2, upto/1, picked/1, outer/1, inner/1, nat/1, clearing/1, guarded/1, shallow/1.
level(0).
level(N) :- level(M), M < 4, N is M + 1, ( N =:= 3, fragile -> throw(broke) ; true ).
steps(0, 0) :- !.
steps(N, S) :- M is N - 1, steps(M, A), steps(M, B), S is A + B + 1.
upto(1).
upto(N) :- upto(M), M < 4, N is M + 1.
picked(N) :- picked(M), member(Step, [1, 10]), !, M < 3, N is M + Step.
picked(0).
outer(0).
outer(N) :- catch(inner(N), broke, N = caught).
inner(N) :- outer(M), integer(M), M < 2, N is M + 1.
inner(_) :- fragile, throw(broke).
nat(0).
nat(N) :- nat(M), ( M < 3 ; fragile ), N is M + 1.
clearing(0).
clearing(N) :- clearing(M), abolish_all_tables, M < 3, N is M + 1.
guarded(0).
guarded(N) :- catch(( guarded(M), M < 2, throw(next(M)) ), next(Last), N is Last + 1).
shallow(X) :- below(X).
below(X) :- edge(X, _).

fragile(Goal) :- setup_call_cleanup(assertz(fragile), once(Goal), retractall(fragile)).

:- begin_tests(table_interruptions, [setup(abolish_all_tables)]).

test(an_exception_leaves_no_half_table, Ball-Ns == broke-[0, 1, 2, 3, 4]) :-
    fragile(catch(level(_), Ball, true)), \+ current_table(level(_), _), all(N, level(N), Ns).
test(an_exception_inside_a_component, Ns-Inner == [0, caught]-[1]) :-
    fragile(all(N, outer(N), Ns)), all(N, inner(N), Inner).
test(a_resumed_goal_keeps_its_catch, Ns == [0, 1, 2]) :- all(N, guarded(N), Ns).
test(a_limit_leaves_no_half_table, Result-Ns == inference_limit_exceeded-[0, 1, 2, 3]) :-
    fragile(call_with_inference_limit(nat(_), 500, Result)), all(N, nat(N), Ns).
test(a_depth_limit_leaves_no_half_table, Xs == [a, b, c]) :-
    once(call_with_depth_limit(shallow(_), 2, _)), all(X, shallow(X), Xs).
test(a_cut_in_a_tabled_clause, all(S == [1180591620717411303423])) :- steps(70, S).
test(once_leaves_a_whole_table, Ns == [1, 2, 3, 4]) :- once(upto(_)), all(N, upto(N), Ns).
test(a_cut_after_an_unfinished_table_commits_for_each_answer, Ns == [0, 1, 2, 3]) :- all(N, picked(N), Ns).
test(abolishing_an_unfinished_table_waits, Ns == [0, 1, 2, 3]) :-
    all(N, clearing(N), Ns), \+ current_table(clearing(_), _).
test(abolishing_a_table_that_is_being_read, Ps == [[a, b], [a, b, c], [a, b, c, a], [a, b, c, d]]) :-
    all(P, ( route(a, _, P), abolish_all_tables, echo(other(P), _) ), Ps).

:- end_tests(table_interruptions).

:- table fact/1 as dynamic.
:- table shapes:side/1.
:- table passing/1.
shapes:side(X) :- shapes:side(X).
shapes:side(3).
passing(1).
passing(1).

:- begin_tests(table_management, [setup(abolish_all_tables)]).

test(current_table_needs_a_variant) :- once(left(a, _)), current_table(left(a, _), _), \+ current_table(left(_, _), _).
test(abolishing_by_unification, Calls =@= [right(d, _)]) :-
    abolish_all_tables, once(right(a, _)),
    forall(member(X, [a, b, c]), abolish_table_subgoals(right(X, z))),
    findall(Call, current_table(user:Call, _), Calls).
test(a_table_outlasts_an_assert_until_it_is_abolished, Before-After == [1]-[1, 2]) :-
    assertz(user:fact(1)), fact(_), assertz(user:fact(2)), all(X, fact(X), Before),
    abolish_table_subgoals(fact(_)), all(X, fact(X), After).
test(a_predicate_of_a_module, all(X == [3])) :- shapes:side(X), current_table(Module:side(_), _), Module == shapes.
test(untable, Before-After == [1]-[1, 1]) :-
    predicate_property(passing(_), tabled), all(X, passing(X), Before),
    untable(user:passing/1), \+ predicate_property(passing(_), tabled), all(X, passing(X), After).
test(a_built_in_cannot_be_tabled, error(permission_error(modify, static_procedure, atom/1))) :- table(atom/1).

:- end_tests(table_management).
