% Tic-tac-toe searched to the end: bestmove/3 against plain minimax in every position that can arise.

:- ensure_loaded('../../../programs/tictactoe.pro').
:- include('parts/boards.pl').

main :-
    forall(member(Text-MaxMin, ['.........'-1, '.O..X....'-1, 'X...O...X'-(-1), 'XO..X...O'-1]),
           ( findall(Number, ( member(Depth, [1, 2, 3, 4, 9]), chosen(MaxMin, Depth, Text, Number) ), Numbers),
             format("~w at depths 1, 2, 3, 4 and 9: ~w~n", [Text, Numbers])
           )),
    solve('.........', 1, Value, Games),
    aggregate_all(count, solved(_, _, _, _, _), Positions),
    aggregate_all(count, solved(_, _, _, _, [_|_]), Unfinished),
    format("value ~d, ~D positions, ~D unfinished, ~D games~n", [Value, Positions, Unfinished, Games]),
    aggregate_all(count, ( solved(Text, MaxMin, _, _, [First|_]), chosen(MaxMin, 9, Text, First) ), Same),
    format("depth 9 takes the first of plain minimax's best moves in ~D~n", [Same]),
    aggregate_all(count,
                  ( deep_position(Text, MaxMin, Best), chosen(MaxMin, 6, Text, Number), memberchk(Number, Best) ),
                  Perfect),
    aggregate_all(count, deep_position(_, _, _), Deep),
    format("depth 6 is perfect in ~D of the ~D positions that it cannot search to the end~n", [Perfect, Deep]).

chosen(MaxMin, Depth, Text, Number) :-
    board(Text, Board),
    bestmove(MaxMin, Depth, Board),
    findall(N, ( sub_atom(Text, Before, 1, _, '.'), N is Before + 1, index(N, Board, Mark), nonvar(Mark) ), [Number]).

deep_position(Text, MaxMin, Best) :-
    solved(Text, MaxMin, _, _, Best),
    aggregate_all(count, sub_atom(Text, _, 1, _, '.'), Empty),
    Empty > 6.

% Plain minimax on text, which shares no code with the program. A win is worth more with more squares left.

:- dynamic solved/5.    % solved(Text, MaxMin, Value, Games, BestMoves)

solve(Text, MaxMin, Value, Games) :-
    (   solved(Text, MaxMin, Value, Games, _)
    ->  true
    ;   atom_chars(Text, Chars),
        outcome(Chars, MaxMin, Value, Games, Best),
        assertz(solved(Text, MaxMin, Value, Games, Best))
    ).

outcome(Chars, MaxMin, Value, 1, []) :-
    member(Chars, [[P,P,P,_,_,_,_,_,_], [_,_,_,P,P,P,_,_,_], [_,_,_,_,_,_,P,P,P], [P,_,_,P,_,_,P,_,_],
                   [_,P,_,_,P,_,_,P,_], [_,_,P,_,_,P,_,_,P], [P,_,_,_,P,_,_,_,P], [_,_,P,_,P,_,P,_,_]]),
    P \== '.',
    !,
    aggregate_all(count, member('.', Chars), Empty),
    Value is -MaxMin * (1 + Empty).
outcome(Chars, _, 0, 1, []) :-
    \+ memberchk('.', Chars),
    !.
outcome(Chars, MaxMin, Value, Games, Best) :-
    findall(Reply, reply(Chars, MaxMin, Reply), Replies),
    aggregate_all(max(Gain), member(reply(_, Gain, _), Replies), Most),
    Value is MaxMin * Most,
    aggregate_all(sum(Count), member(reply(_, _, Count), Replies), Games),
    findall(Number, member(reply(Number, Most, _), Replies), Best).

reply(Chars, MaxMin, reply(Number, Gain, Games)) :-
    (   MaxMin =:= 1 -> Mark = 'X' ; Mark = 'O' ),
    member(Number, [5, 1, 3, 7, 9, 2, 4, 6, 8]),
    nth1(Number, Chars, '.', Others),
    nth1(Number, Next, Mark, Others),
    atom_chars(Text, Next),
    Opponent is -MaxMin,
    solve(Text, Opponent, Value, Games),
    Gain is MaxMin * Value.
