% bagof/3 and setof/3: one answer for each binding of the free variables, in the standard order of those bindings.

:- begin_tests(bagof).

age(peter, 7).
age(ann, 11).
age(pat, 8).
age(tom, 5).
age(mike, 11).

shape(1, f(_, _)).
shape(2, f(X, X)).
shape(3, f(_, _)).
shape(4, f(Y, Y)).

test(free_variables_group_the_answers, all(Age-Names == [5-[tom], 7-[peter], 8-[pat], 11-[ann, mike]])) :-
    bagof(Name, age(Name, Age), Names).

test(an_anonymous_variable_is_free, all(Names == [[tom], [peter], [pat], [ann, mike]])) :-
    bagof(Name, age(Name, _), Names).

test(a_caret_binds_a_variable, Names == [peter, ann, pat, tom, mike]) :-
    bagof(Name, Age^age(Name, Age), Names).

test(a_caret_binds_every_variable_of_a_term, Sums == [3, 4]) :-
    setof(Sum, [A, B]^C^( member(A-B-C, [1-1-1, 2-1-1]), Sum is A + B + C ), Sums).

test(a_caret_may_stand_inside_a_module_prefix, Xs == [1, 2]) :-
    setof(X, lists:(Y^member(X-Y, [2-a, 1-b])), Xs).

test(a_goal_may_be_made_at_run_time, Ages == [5, 7, 8, 11]) :-
    Goal = Name^age(Name, Age),
    setof(Age, Goal, Ages).

test(a_variable_that_is_bound_by_then_is_not_free, Names == [ann, mike]) :-
    Age = 11,
    bagof(Name, age(Name, Age), Names).

test(witnesses_that_are_variants_share_a_group, Groups == [[1, 3], [2, 4]]) :-
    findall(Ns, bagof(N, shape(N, _), Ns), Found),
    sort(Found, Groups).

test(the_witness_stays_linked_to_the_answers, [nondet, Xs == [Y, Z]]) :-
    bagof(X, ( X = Y ; X = Z ), Xs).

test(setof_sorts_after_linking_the_witness, [nondet, Xs == [Y]]) :-
    setof(X, ( X = Y ; X = Y ), Xs).

test(an_integer_and_a_float_are_different_witnesses, all(Key == [1.0, 1])) :-
    bagof(X, member(X-Key, [a-1, b-1.0]), _).

test(calls_nest, Groups == [8-[pat], 11-[ann, mike]]) :-
    setof(Age-Names, setof(Name, ( age(Name, Age), Age > 7 ), Names), Groups).

test(no_solutions_is_failure, fail) :-
    bagof(Name, age(Name, 99), _).

test(the_last_group_leaves_no_choice_point, Finished == true) :-
    call_cleanup(bagof(Name, age(Name, Age), _), Finished = true),
    Age == 11,
    !.

test(every_one_of_many_groups_is_found, Count == 20000) :-
    aggregate_all(count, bagof(x, ( between(1, 20000, N), N > 0 ), _), Count).

test(findall_fails_on_a_result_that_is_no_list, fail) :-
    findall(X, member(X, [1]), none).

:- end_tests(bagof).
