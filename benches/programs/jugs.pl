% The course's water jugs, by four searches.
% Answer: [9,7,7,8]

:- ensure_loaded('../../programs/jugs.pro').

main :-
    (   between(1, 900, _), lengths(_), fail
    ;   lengths(Lengths), write(Lengths), nl
    ).

lengths(Lengths) :-
    findall(N, ( member(Search, [dfs_no_cycles, dfs_no_cycles_deep, bfs, best]),
                 once(call(Search, jugs(0, 0), jugs(2, 0), Path)), length(Path, N) ), Lengths).
