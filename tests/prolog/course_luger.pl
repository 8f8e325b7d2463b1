% Minimax and alpha-beta on Luger's tree.

:- ensure_loaded('../../programs/luger.pro').

:- begin_tests(luger).

test(the_root_is_worth_three, [forall(member(Search, [minimax, alphabeta])), Value-Best == 3-[[2,3], [5,9]]]) :-
    example_tree(Tree),
    call(Search, +1, 3, Tree, Value, Best).
test(values_of_the_min_nodes, all(Value == [3, 0, 2])) :-
    example_tree(Tree),
    member(Child, Tree),
    minimax(-1, 2, Child, Value, _).
test(ties_go_to_the_first_move, [forall(member(Search, [minimax, alphabeta])), Best == [4, 7]]) :-
    call(Search, +1, 2, [[1], [4, 7], [4]], _, Best).
test(a_leaf_has_no_best_child, Value-Best == 7-none) :-
    alphabeta(-1, 3, 7, Value, Best).
test(a_wrong_guess_at_the_value_fails, [forall(member(Search, [minimax, alphabeta])), fail]) :-
    call(Search, +1, 1, [1, 2], 1, _).
test(the_whole_tree_has_21_nodes, Nodes == 21) :-
    example_tree(Tree),
    game_tree_size(+1, 3, Tree, Nodes).
test(depth_is_never_negative, throws(error(type_error(nonneg, -1), _))) :-
    alphabeta(+1, -1, [1], _, _).

:- end_tests(luger).
