% The machine's rarer paths: woken goals in the middle of a clause, cleanup handlers, wide and deep clauses, assignment.

:- dynamic log/1, fact/2, rule/2, wide/130, item/1.

note(X) :- assertz(log(X)).
notes(Notes) :- findall(X, retract(log(X)), Notes).

:- begin_tests(woken_goals).

first(a, one) :- !.
first(_, two).

guarded(a, Y, big) :- Y > 1, !.
guarded(_, _, other).

only(a) :- !.

last_guarded(b, _).
last_guarded(a, Y) :- Y > 1, !.

in_condition(X, Keep, R) :- ( X = a -> R = then(Keep) ; R = else(Keep) ).

after_call(X, Keep, R) :- first(b, Two), X = f(a), R = Keep-Two.

test(run_before_a_neck_cut, R == two) :- dif(X, a), first(X, R).
test(run_before_a_guard, R == big) :- freeze(X, Y = 2), guarded(X, Y, R).
test(are_retried_when_a_guard_fails, all(Y == [2])) :- freeze(X, member(Y, [0, 2, 3])), guarded(X, Y, big).
test(pass_to_the_next_clause_when_exhausted, R == other) :- freeze(X, member(Y, [0, 1])), guarded(X, Y, R).
test(are_cut_in_an_only_clause, all(Y == [1])) :- freeze(X, member(Y, [1, 2])), only(X).
test(are_cut_after_the_guard_of_a_last_clause, all(Y == [2])) :-
    freeze(X, (X == a, member(Y, [1, 2, 3]))), last_guarded(X, Y).
test(decide_a_condition, R == else(k(1))) :- dif(X, a), in_condition(X, k(1), R).
test(are_cut_by_a_condition, all(Y-R == [1-then(k)])) :- freeze(X, member(Y, [1, 2])), in_condition(X, k, R).
test(keep_registers_and_slots_across_a_collection, all(R == [k([1])-two, k([1])-two])) :-
    freeze(A, (garbage_collect, member(_, [1, 2]))), after_call(f(A), k([1]), R).
test(decide_not_unifiable) :- dif(X, a), X \= a, \+ X \= b.
test(decide_memberchk, X == b) :- dif(X, a), memberchk(X, [a, b, c]).
test(decide_between, all(X == [1, 3])) :- dif(X, 2), between(1, 3, X).
test(decide_arg, all(N == [2])) :- dif(X, a), arg(N, f(a, b), X).
test(decide_a_dynamic_fact, [setup((assertz(item(a)), assertz(item(b)))), cleanup(retractall(item(_))), all(X == [b])]) :-
    dif(X, a), item(X).
test(do_not_run_if_the_rest_of_the_head_fails, Notes == []) :-
    freeze(X, note(woken)), \+ first(X, three), notes(Notes).
test(run_before_a_recovery_goal, Notes == [woken, recovered]) :-
    freeze(X, note(woken)), catch(throw(ball), X, note(recovered)), notes(Notes).

:- end_tests(woken_goals).

:- begin_tests(cleanup).

cut_later(Keep, R) :- setup_call_cleanup(true, member(X, [1, 2]), note(cleaned)), note(X), !, R = Keep.

test(runs_at_once_after_a_deterministic_exit, Notes == [cleaned, after]) :-
    setup_call_cleanup(true, true, note(cleaned)), note(after), notes(Notes).
test(runs_at_a_cut, R-Notes == k(1)-[1, cleaned]) :- cut_later(k(1), R), notes(Notes).
test(runs_on_failure, Notes == [cleaned]) :- \+ call_cleanup(fail, note(cleaned)), notes(Notes).
test(runs_innermost_first_on_an_exception, Notes == [inner, outer, caught]) :-
    catch(call_cleanup(call_cleanup(throw(x), note(inner)), note(outer)), x, note(caught)), notes(Notes).
test(does_not_revive_a_catch_that_has_exited, Notes == [cleaned, outer]) :-
    catch(( catch(call_cleanup(member(_, [1, 2]), note(cleaned)), _, note(inner)), throw(x) ), x, note(outer)),
    notes(Notes).
test(an_abandoned_findall_leaves_the_outer_one_whole, L == [1, 2]) :-
    findall(X, (member(X, [1, 2]), catch(findall(Y, (member(Y, [a, b]), throw(x)), _), x, true)), L).

:- end_tests(cleanup).

:- begin_tests(big_clauses).

nested(0, T, T) :- !.
nested(N, T, f(Inner)) :- M is N - 1, nested(M, T, Inner).

rotate(b(A, B, C, D, E, F, G, H, I, J), b(J, A, B, C, D, E, F, G, H, g(I, [A]))).

swap(0, A, B, C, A-B-C) :- !.
swap(N, A, B, C, R) :- M is N - 1, swap(M, B, C, A, R).

test(a_predicate_may_have_more_arguments_than_there_are_registers, all(Last == [130, none])) :-
    numlist(1, 130, Ns), Fact =.. [wide|Ns], assertz(Fact),
    functor(Head, wide, 130), arg(130, Head, X), assertz((Head :- X = none)),
    functor(Goal, wide, 130), call(Goal), arg(130, Goal, Last).
test(a_deep_rule_keeps_its_cut, [cleanup(retractall(rule(_, _))), all(R == [1])]) :-
    nested(400, X, Deep), assertz((rule(Deep, X) :- member(X, [1, 2]), !)), assertz(rule(_, other)), rule(_, R).
test(wide_structures_are_matched_and_built, R-Back == b(10, 1, 2, 3, 4, 5, 6, 7, 8, g(9, [1]))-T) :-
    T = b(1, 2, 3, 4, 5, 6, 7, 8, 9, 10), rotate(T, R), rotate(Back, R).
test(arguments_may_change_places, R == b-c-a) :- swap(4, a, b, c, R).
test(a_rule_that_erases_itself_runs_to_its_end, R == done) :-
    assertz((rule(self, Out) :- retractall(rule(self, _)), garbage_collect, atom_length(abc, 3), Out = done)),
    rule(self, R).

:- end_tests(big_clauses).

:- begin_tests(indexes).

fill :- forall(between(1, 40, N), (K is N mod 4, assertz(fact(N, key(K))), ( N =:= 20 -> assertz(fact(any, _)) ; true ))).

test(clauses_with_a_variable_keep_their_place, [setup(fill), cleanup(retractall(fact(_, _))),
        all(N == [4, 8, 12, 16, 20, any, 24, 28, 32, 36, 40])]) :-
    fact(N, key(0)).
test(an_indexed_call_sees_what_it_began_with, [setup(fill), cleanup(retractall(fact(_, _))), Count == 11]) :-
    aggregate_all(count, (fact(_, key(1)), retractall(fact(_, _)), asserta(fact(new, key(1)))), Count).

:- dynamic double/3.

cost(Goal, Cost) :- statistics(inferences, Before), ( Goal, fail ; true ), statistics(inferences, After), Cost is After - Before.

test(guards_that_are_passed_over_count_only_where_the_head_matches, [cleanup(retractall(double(_, _, _))), Extra == 42-42]) :-
    forall(between(1, 40, N), assertz((double(a, X, Y) :- X = N, Y is 2 * N))),
    forall(between(1, 3000, _), double(a, 7, 14)),
    cost(double(b, 7, _), Least), cost(double(a, 7, _), Bound), cost(double(_, 7, _), Free),
    A is Bound - Least, B is Free - Least, Extra = A-B.

:- end_tests(indexes).

% One instruction may leave several unifications to be done outside the dispatch loop.
:- begin_tests(unfinished_unifications).

same(A, B, C, three(A, B, C)).

test(goals_wake_in_the_order_of_the_arguments, Woken == "abc") :-
    freeze(A, write(a)), freeze(B, write(b)), freeze(C, write(c)),
    with_output_to(string(Woken), same(A, [B], C, three(1, [2], 3))).
test(a_later_one_sees_what_an_earlier_has_bound, fail) :-
    freeze(X, true), same(X, [X], X, three(1, [_], 2)).
test(a_later_one_can_fail_alone, fail) :- same([X], [X], [1], three([1], [1], [2])).
test(all_are_undone) :- \+ \+ same([X], f(g(Y)), [Z], three([1], f(g(2)), [3])), term_variables(X-Y-Z, [_, _, _]).
test(bindings_that_outgrow_the_trail_are_undone, Count == 20000) :-
    length(Variables, 20000), \+ \+ maplist(same(a, b, c), Variables), include(var, Variables, Free), length(Free, Count).

:- end_tests(unfinished_unifications).

:- begin_tests(assignment).

test(nb_setarg_survives_backtracking_and_collection, State == s([3, 2, 1])) :-
    State = s([]),
    forall(between(1, 3, N), (arg(1, State, Old), nb_setarg(1, State, [N|Old]), garbage_collect)).
test(setarg_is_undone_across_a_collection, State == s(old([1]))) :-
    State = s(old([1])),
    \+ ( setarg(1, State, new), setarg(1, State, newer(_)), garbage_collect, State == s(old([1])) ).
test(b_setval_is_undone, V == one) :- b_setval(v, one), \+ \+ b_setval(v, two), b_getval(v, V).

:- end_tests(assignment).
