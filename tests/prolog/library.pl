% What the library promises beyond the answers recorded in tests/dialect: invariants, scale, and Hornlet's own errors.

:- begin_tests(library).

inferences(Goal, Count) :-
    call_time(Goal, Usage),
    memberchk(inferences(Count), Usage).

naive_reverse([], []).
naive_reverse([Head|Tail], Reversed) :-
    naive_reverse(Tail, Back),
    append(Back, [Head], Reversed).

test(naive_reverse_of_thirty_counts_496, Count == 496) :-
    numlist(1, 30, List),
    inferences(naive_reverse(List, _), Count).

test(built_ins_count_one_however_they_are_written,
     [forall(member(Goal, [memberchk(c, [a, b, c]), dif(f(_, _), f(a, b)), freeze(_, fail)])), Count == 1]) :-
    inferences(Goal, Count).

test(nth_is_nth1, all(Index == [1, 3])) :-
    nth(Index, [x, o, x], x).

test(nth1_reaches_every_place, Found == List) :-
    numlist(1, 40, List),
    findall(Element, (member(Index, List), nth1(Index, List, Element)), Found).

test(set_operations_refuse_an_unbound_list,
     [ forall(member(Goal, [subset(_, [a]), union(_, [a], _), subtract(_, [a], _), sum_list([1|_], _)])),
       error(instantiation_error)
     ]) :-
    call(Goal).

test(put_assoc_refuses_what_is_not_a_table, error(type_error(btree, []))) :-
    put_assoc(key, [], value, _).

% Each step adds a key if it is missing and removes it if not, in a table and in an ordered set.
toggle(Step, Assoc-Set, NewAssoc-NewSet) :-
    Key is Step * Step * 31 mod 67,
    (   del_assoc(Key, Assoc, _, NewAssoc)
    ->  ord_selectchk(Key, Set, NewSet)
    ;   put_assoc(Key, Assoc, Step, NewAssoc),
        ord_add_element(Set, Key, NewSet)
    ),
    is_assoc(NewAssoc),
    assoc_to_keys(NewAssoc, NewSet).

test(tables_stay_balanced_as_keys_come_and_go) :-
    numlist(1, 150, Steps),
    once(foldl(toggle, Steps, t-[], _)).

test(a_heap_sorts, Priorities == Sorted) :-
    findall(Priority-Key, (between(1, 100, Key), Priority is Key * 37 mod 23), Pairs),
    list_to_heap(Pairs, Heap),
    heap_to_list(Heap, Drained),
    pairs_keys(Drained, Priorities),
    msort(Priorities, Sorted).

test(distinct_remembers_past_its_first_table, Count == 50) :-
    aggregate_all(count, distinct(X, (between(1, 150, N), X is N mod 50)), Count).

test(each_aggregation_starts_afresh, Counts == [1, 2, 3]) :-
    findall(Count, (between(1, 3, N), aggregate_all(count, between(1, N, _), Count)), Counts).

test(frozen_leaves_the_constraint_in_force, fail) :-
    dif(X, Y),
    frozen(X, _),
    copy_term(X, _, _),
    X = Y.

test(each_eight_places_of_nth0_cost_the_same, [forall(member(Blocks, [1, 4, 5, 6, 70, 600])), Element-Cost == Far-Each]) :-
    numlist(0, 5000, List),
    Far is 8 * Blocks + 3, Each is 4 * Blocks,
    nth0(3, List, _),
    statistics(inferences, A), nth0(3, List, _), statistics(inferences, B),
    statistics(inferences, C), nth0(Far, List, Element), statistics(inferences, D),
    Cost is (D - C) - (B - A).

test(a_far_place_extends_a_partial_list, Length == 100) :-
    length(Start, 50), append(Start, _, List), nth1(100, List, last), once(length(List, Length)).

test(a_far_place_is_not_in_a_short_list, fail) :- numlist(1, 99, List), nth1(100, List, _).

:- end_tests(library).
