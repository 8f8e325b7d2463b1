% Each course program gives its own answers, whichever was loaded before it.

main :-
    Programs = [jugs, jugscost, flashlight, puzzle8, tictactoe, connect4, luger],
    forall(member(Program, Programs),
           ( findall(Own, ( member(Earlier, Programs), load(Earlier), load(Program), answers(Program, Own) ), All),
             length(All, Runs),
             sort(All, Distinct),
             format("~w, ~d times: ~q~n", [Program, Runs, Distinct])
           )).

load(Name) :-
    atomic_list_concat(['../../../programs/', Name, '.pro'], File),
    consult(File).

answers(jugs, Answers) :- search_answers(jugs(0,0), jugs(1,3), Answers).
answers(jugscost, Answers) :- search_answers(jugs(0,0), jugs(1,3), Answers).
answers(flashlight, Answers) :- search_answers(bridge([1,2,5], [], left), bridge([], [1,2,5], right), Answers).
answers(puzzle8, Answers) :- goal_state(Goal), search_answers(tiles(1,2,0, 3,4,5, 6,7,8), Goal, Answers).
answers(tictactoe, Value) :- initial_state(Board), alphabeta(+1, 2, Board, Value, _).
answers(connect4, Value) :- example_board(Board), alphabeta(+1, 5, Board, Value, _).
answers(luger, Value) :- example_tree(Tree), alphabeta(+1, 3, Tree, Value, _).

search_answers(Start, Goal, cost(Cost)-Strategies) :-
    once(bfs(Start, Goal, Path)),
    path_cost(Path, Cost),
    findall(Strategy, search_compare:applies(Strategy, Start, Goal), [_, _, _, _|Strategies]).
