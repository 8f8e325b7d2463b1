% library(clpfd): what propagation leaves, the order of solutions, errors, and life among the other built-ins.
% clpfd_random.pl checks that the solutions themselves are right.

:- use_module(library(clpfd)).

domains(Vars, Domains) :- maplist(fd_dom, Vars, Domains).

:- meta_predicate inferences(0, -).

inferences(Goal, N) :- call_time(Goal, Used), memberchk(inferences(N), Used).

:- begin_tests(clpfd_pruning).

pruned(X #= Y + 2, [Y in 1 \/ 3 \/ 5], X, 3 \/ 5 \/ 7).
pruned(X + Y + Z #= 10, [Y in 1 \/ 3 \/ 5, Z = 1], X, 4 \/ 6 \/ 8).
pruned(X #= 2 * Y, [Y in 1 \/ 3..4], X, 2 \/ 6..8).
pruned(X #= 2 * Y + 1, [Y in 1 \/ 3 \/ 5], X, 3..11).
pruned(2 * X + 3 * Y #= 30, [[X, Y] ins 0..20], X, 0..15).
pruned(X * _ #= 12, [], X, -12.. -1 \/ 1..12).
pruned(X * Y #= -7, [X in -2 \/ 1..24, Y in -3..15], X, 7..7).
pruned(X * X #= 144, [], X, -12 \/ 12).
pruned(X ^ 3 #= Y, [X in -2..3], Y, -8..27).
pruned(2 ^ X #= 1024, [], X, 10..10).
pruned(X mod 3 #= 1, [X in 0..20], X, 1..19).
pruned(X rem 3 #= -1, [X in -20..20], X, -19.. -1).
pruned(X // 3 #= Y, [Y in 1 \/ 3], X, 3..5 \/ 9..11).
pruned(12 // X #= 3, [], X, 4..4).
pruned(X #= 1 << Y, [Y in 1..3], X, 2..8).
pruned(abs(X - Y) #> 2, [Y = 5, X in 0..10], X, 0..2 \/ 8..10).
pruned(max(X, Y) #= 5, [Y in 1..3], X, 5..5).
pruned(X #= 1 #\/ X #= 3 #\/ 5 #= X, [], X, 1 \/ 3 \/ 5).
pruned(B #<==> X #= 3, [X in 1..2 \/ 4], B, 0..0).
pruned(#\ X in 1..3, [], X, inf..0 \/ 4..sup).
pruned(X #= Y + Z, [X = Y], Z, 0..0).
pruned(all_different([X, Y, Z]), [[X, Y] ins 1..2, Z in 1..3], Z, 1..3).
pruned(all_distinct([X, Y, Z]), [[X, Y] ins 1..2, Z in 1..3], Z, 3..3).
pruned(all_distinct([X, Y, Z]), [[X, Y] ins 1 \/ 900, Z in 0..900], Z, 0 \/ 2..899).
pruned(element(I, [1, 5, 9], V), [V #\= 5], I, 1 \/ 3).
pruned(tuples_in([[X, X]], [[1, 2], [2, 1], [3, 3]]), [], X, 3..3).
pruned(tuples_in([[X, 1]], [[1, 1], [4, 1]]) #\/ Y #> 0, [Y = 0], X, 1 \/ 4).
pruned(global_cardinality([X, Y, Z], [1-1, 2-1, 3-1]), [[X, Y] ins 1..2], Z, 3..3).
pruned(serialized([3, X], [2, 3]), [X in 1..10], X, 5..10).
pruned(X in 2..9, [cumulative([task(3, 2, _, 1, a), task(X, 2, _, 1, b)])], X, 5..9).
pruned(nvalue(1, [X, 4]), [], X, 4..4).
pruned(X #> 2 ^ 70, [X #\= 2 ^ 70 + 1], X, 1180591620717411303426..sup).

test(domains, [forall(pruned(Goal, Later, Var, Expected)), true(Domain == Expected)]) :-
    maplist(call, [Goal|Later]),
    fd_dom(Var, Domain).
test(a_variable_is_not_less_than_itself, fail) :- X #< Y, X = Y.
test(parity, fail) :- 2 * _ + 2 * _ #= 3.
test(a_cycle_of_infinite_domains_ends) :- A #> 5, B #> A, A #> B.
test(and_fails_once_they_are_finite, fail) :- A #> 5, B #> A, A #> B, B #< 60.
test(so_does_one_that_squares) :- A #> 1, A ^ 9 #= B, B #< A.
test(a_long_chain_of_infinite_domains, Min == 199) :-
    length(Xs, 200), chain(Xs, #<), Xs = [First|_], First #>= 0, last(Xs, Last), fd_inf(Last, Min).
test(unsettled_propagation_meets_a_time_limit, throws(time_limit_exceeded)) :-
    [X, Y] ins 0..1000000000000000, X #< Y, call_with_time_limit(0.05, Y #< X).
test(the_order_follows_from_the_domains, Order == (<)) :- zcompare(Order, 1, Y), Y in 2..3.

:- end_tests(clpfd_pruning).

:- begin_tests(clpfd_labeling).

order([], [1-1, 1-2, 2-1, 2-2, 3-1, 3-2]).
order([ff], [1-1, 2-1, 3-1, 1-2, 2-2, 3-2]).
order([down], [3-2, 3-1, 2-2, 2-1, 1-2, 1-1]).
order([min], [1-1, 1-2, 2-1, 3-1, 2-2, 3-2]).
order([min, enum], [1-1, 1-2, 2-1, 2-2, 3-1, 3-2]).
order([max, down, bisect], [3-2, 3-1, 2-2, 2-1, 1-2, 1-1]).
order([max(X + Y)], [3-2, 2-2, 3-1, 1-2, 2-1, 1-1]) --> [X, Y].
order([min(Y), max(X)], [3-1, 2-1, 1-1, 3-2, 2-2, 1-2]) --> [X, Y].
order([minimize(Y - X)], [3-1]) --> [X, Y].
order([maximize(Y)], [1-2]) --> [_, Y].

test(order, [forall(order(Options, Expected)), true(Found == Expected)]) :-
    X in 1..3, Y in 1..2,
    findall(X-Y, labeling(Options, [X, Y]), Found).
test(order_by_cost, [forall(order(Options, Expected, [X, Y], [])), true(Found == Expected)]) :-
    X in 1..3, Y in 1..2,
    findall(X-Y, labeling(Options, [X, Y]), Found).
test(ffc_breaks_ties, all(X-Y == [1-1, 2-1, 1-2, 2-2])) :- [X, Y] ins 1..2, Y #\= _, labeling([ffc], [X, Y]).
test(random_choices_find_everything, Sorted == [1, 2, 3, 100]) :-
    X in 1..3 \/ 100,
    findall(X, labeling([random_value(7), random_variable(1)], [X]), Found),
    msort(Found, Sorted).
test(free_variables_are_counted, all(N == [2, 1])) :- [X, Y] ins 1..3, X #< Y, labeling([upto_in(N)], [X, Y]).
test(the_last_solution_leaves_no_choice, X == 2) :- X in 1..2, indomain(X), X > 1.
test(posting_counts_one, N == 3) :- inferences((X in 1..9, X * Y #= 12, all_distinct([X, Y])), N).
test(each_choice_counts_one, N == 3) :- [X, Y] ins 1..2, inferences(once(label([X, Y])), M), N is M - 1.

:- end_tests(clpfd_labeling).

:- begin_tests(clpfd_errors).

raises(_ #= 1.5, domain_error(clpfd_expression, 1.5)).
raises(_ #< a, domain_error(clpfd_expression, a)).
raises(_ #= ?(a), type_error(integer, a)).
raises((X = X + 1, _ #= X), domain_error(clpfd_expression, _)).
raises((X in 1..5, X = a), type_error(integer, a)).
raises(_ in 1..a, domain_error(clpfd_domain, 1..a)).
raises(_ in 1.._, instantiation_error).
raises([_] in 1..3, type_error(integer, [_])).
raises(foo ins 1..3, type_error(list, foo)).
raises(_ #<==> 2, domain_error(clpfd_reifiable_expression, 2)).
raises(all_different([_ + 1]), type_error(integer, _ + 1)).
raises(sum([_], =, 1), domain_error(scalar_product_relation, =)).
raises(scalar_product([_], [_], #=, 1), instantiation_error).
raises(chain([_, _], #\=), domain_error(chain_relation, #\=)).
raises(tuples_in([[_]], [[a]]), type_error(integer, a)).
raises(global_cardinality([_], [1-_, 1-_]), domain_error(gcc_unique_key_pairs, _)).
raises(cumulative([task(_, 1, _, 1, a)]), instantiation_error).
raises(cumulative([], [foo]), domain_error(cumulative_options_empty_or_limit, [foo])).
raises(transpose([a], _), type_error(list, a)).
raises(fd_dom(a, _), type_error(integer, a)).
raises((X #> 0, label([X])), instantiation_error).
raises(label([a]), type_error(integer, a)).
raises(labeling([foo], []), domain_error(labeling_option, foo)).
raises(labeling([ff, ff], []), domain_error(nonrepeating_labeling_options, [ff, ff])).
raises(labeling([up, down], []), domain_error(consistent_labeling_options, [up, down])).
raises((X in 1..3, labeling([min(X)], [])), instantiation_error).

test(raises, [forall(raises(Goal, Expected)), true(subsumes_term(Expected, Formal))]) :-
    catch(( Goal, Formal = none ), error(Formal, _), true).

:- end_tests(clpfd_errors).

:- begin_tests(clpfd_among_others).

% These comparisons are compiled in place.
quotient(X, Y, Z) :- Z #= X // Y.
power(X, Y, Z) :- X ^ Y #= Z.
smaller(X, Y) :- X + 1 #=< Y, !.

test(compiled_on_integers, Z-W == 3-8) :- quotient(7, 2, Z), power(2, 3, W), smaller(1, 2).
test(compiled_division_by_zero_fails, fail) :- quotient(7, 0, _).
test(compiled_negative_power_fails, fail) :- power(2, -1, _).
test(compiled_on_an_expression) :- quotient(3 + 4, 2, 1 + 2).
test(compiled_on_a_float, error(domain_error(clpfd_expression, 2.0))) :- smaller(1, 2.0).
test(compiled_on_variables, D == 6..7) :- quotient(X, 2, 3), fd_dom(X, D).
test(compiled_counts_one, N == 2) :- inferences(quotient(7, 2, _), N).
test(propagation_wakes_freeze, Woken == 3) :- freeze(X, Woken = X), X in 1..3, X #> 2.
test(labelling_obeys_dif, all(X == [1, 3])) :- dif(X, 2), X in 1..3, label([X]).
test(equating_wakes_dif, fail) :- dif(X, Y), X #= Y.
test(several_bindings_at_once, fail) :- X #< Y, [X, Y] = [2, 1].
test(findall_copies_constraints, Ds == [1..2, 2..3]) :-
    findall([X, Y], ( [X, Y] ins 1..3, X #< Y ), [Copy]), domains(Copy, Ds).
test(assert_drops_them, true(\+ fd_var(Y))) :- X in 1..3, assertz(kept(X)), retract(kept(Y)).
test(goals_are_as_written, Goals == [A in 1..5, A #< B, B in 2..sup]) :-
    X in 1..5, X #< Y, copy_term(X-Y, A-B, Goals).
test(hidden_variables_are_not_shown, Goals == [abs(A - B) #= 2 #\/ A * B #> 7]) :-
    abs(X - Y) #= 2 #\/ X * Y #> 7, copy_term(X-Y, A-B, Goals).
test(nor_is_a_disjunction_that_holds, Goals == [B in 0..9]) :-
    Y in 0..9, X #= 1 #\/ Y #= 2, X = 1, copy_term(Y, B, Goals).
test(a_long_sum, Total == 4000) :-
    length(Xs, 4000), foldl([X, Sum, Sum + X]>>true, Xs, 0, Expr), Total #= Expr, Xs ins 1..1.
test(sets, Sets == [1..2 \/ 5, 3..4, 1 \/ 5, 5..5]) :-
    list_to_fdset([5, 1, 2], A), range_to_fdset(1..5, All), fdset_subtract(All, A, B), fdset_del_element(A, 2, C),
    fdset_parts(A, 1, 2, D), fdset_disjoint(A, B), fdset_subset(C, A), fdset_to_list(A, [1, 2, 5]), Sets = [A, B, C, D].
test(an_automaton_reads_its_sequence, Finals == [11]) :-
    automaton([3-1, 4-2], T-U, [1, 1], [source(a), sink(a)], [arc(a, 1, a, [C + T * U])], [C], [0], Finals).

:- end_tests(clpfd_among_others).

:- begin_tests(clpfd_corners).

test(floored_division_backwards, all(N == [-8, -7, -6, -5])) :- Q #= N div 4, Q = -2, label([N]).
test(truncated_division_backwards, all(N == [-11, -10, -9, -8])) :- Q #= N // 4, Q = -2, label([N]).
test(a_divisor_that_may_be_zero, all(D-R == [1-0, 2-1])) :- D in 0..2, R #= 5 mod D, label([D, R]).
test(the_same_reified, all(D-B == [0-0, 1-0, 2-1])) :- D in 0..2, B #<==> 5 mod D #= 1, label([D, B]).
test(an_implied_division, all(F-D == [0-0, 0-1, 1-1])) :- [F, D] ins 0..1, F #==> 6 // D #> 2, label([F, D]).
test(undefined_is_false_either_way, A-B == 0-0) :- A #<==> 3 // 0 #= 1, B #<==> 3 // 0 #\= 1.
test(unifying_intersects, D == 4..5) :- A in 1..5, B in 4..9, A = B, fd_dom(A, D).
test(unifying_two_that_differ, fail) :- [X, Y] ins 1..3, all_different([X, Y]), X = Y.
test(backtracking_undoes, all(B == [2, 2, 3])) :- ( A in 1..2 ; A = 7 ; A in 2..7 ), B in 2..3, A #= B, label([B]).
test(big_roots, all(Z == [-1000000000000, 1000000000000])) :- Z * Z #= 10 ^ 24, label([Z]).
test(best_first, all(W-H == [3-4, 4-3, 6-2, 12-1])) :-
    [W, H] ins 1..sup, W * H #= 12, H #=< 4, labeling([max(H)], [W, H]).
test(a_quadratic, all(A-B == [-7-1, -3 - -7, -3-2, 2 - -2, 2-7, 6 - -1])) :-
    [A, B] ins -7..7, A * (A + 1) + 14 #= (A - B) * (A - B + 1), label([A, B]).
test(rows_that_share, all(Row == [[1, 2, 3], [1, 4, 4], [4, 4, 4]])) :-
    Row = [A, B, C], tuples_in([[A, B], [B, C]], [[1, 2], [1, 4], [2, 3], [4, 4]]), label(Row).
test(two_tasks, all(S-T == [0-2, 1-0, 2-0, 2-1])) :-
    [S, T] ins 0..2, cumulative([task(S, 2, _, 2, a), task(T, 1, _, 2, b)], [limit(3)]), label([S, T]).

:- end_tests(clpfd_corners).
