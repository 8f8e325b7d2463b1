% The tools work on a student's own problem and game, even after ours, and are untouched by the student's names.

main :-
    consult('../../../programs/tictactoe.pro'),
    consult('parts/roads.pl'),
    show(bfs(s, g, _)),
    show(search:bfs(s, g, _)),
    show(dfs_no_cycles_deep(s, g, _)),
    show(algorithm_a(s, g, _, _)),
    show(a_star(s, g, _, _)),
    show(show_path([s, a, b, g])),
    show(admissible(h, s, g)),
    show(consistent(h, s, g)),
    show(admissible(too_high, s, g)),
    show(consistent(never_zero, s, g)),
    show(admissible(h, pit, g)),
    consult('parts/nim.pl'),
    show(alphabeta(1, 9, nim(5, -1), _, _)),
    show(games:alphabeta(1, 9, nim(5, -1), _, _)),
    show(minimax(1, 9, nim(6, -1), _, _)),
    show(game_tree_size(1, 9, nim(5, -1), _)).

show(Goal) :-
    (   call(Goal) -> format("~q~n", [Goal]) ; format("no: ~q~n", [Goal]) ).
