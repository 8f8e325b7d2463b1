% games_play.pro: part of tictactoe.pro and connect4.pro, which plays a game against a person at the keyboard

:- module(games_play, [play_game/6]).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module(library(readutil)).
:- use_module('games.pro').
:- use_module('games_rules.pro').

:- meta_predicate play_game(4, 1, +, +, +, +).

%!  play_game(:Move, :Show, +MaxMin, +Depth, +State, +Person) is det.
%   Plays on from State with MaxMin to move, until the game or the input ends.
%   Person, +1 or -1, is the person's side, and the computer looks Depth plies
%   ahead. call(Move, MaxMin, State, Number, Next) gives each legal move and
%   the number that is typed for it, and call(Show, State) prints a state.

play_game(Move, Show, MaxMin, Depth, State, Person) :-
    player(MaxMin, Player),
    player(Person, Side),
    must_be(positive_integer, Depth),
    turn(Player, State, game(Move, Show, Depth, Side)).

turn(MaxMin, State, Game) :-
    Game = game(Move, Show, Depth, Person),
    nl,
    call(Show, State),
    findall(Number-Next, call(Move, MaxMin, State, Number, Next), Moves),
    (   winner(State, Winner)
    ->  (   Winner =:= Person -> format("You win!~n") ; format("I win.~n") )
    ;   Moves == []
    ->  format("It is a draw.~n")
    ;   (   MaxMin =:= Person
        ->  persons_move(Moves, Next)
        ;   computers_move(MaxMin, Depth, State, Moves, Next)
        )
    ->  Opponent is -MaxMin,
        turn(Opponent, Next, Game)
    ;   format("~nGoodbye.~n")
    ).

computers_move(MaxMin, Depth, State, Moves, Next) :-
    alphabeta(MaxMin, Depth, State, _, Best),
    member(Number-Next, Moves),
    Next =@= Best,
    format("I play ~w.~n", [Number]).

% Asks until it gets a legal move, such as 5 or "5.". Fails at the end of the input.
persons_move(Moves, Next) :-
    format("Your move: "),
    flush_output,
    current_input(Input),
    read_line_to_string(Input, Line),
    Line \== end_of_file,
    split_string(Line, "", " \t\r", [Typed]),
    (   member(Number-Next, Moves),
        member(Form, ["~w", "~w."]),
        format(string(Text), Form, [Number]),
        Text == Typed
    ->  true
    ;   pairs_keys(Moves, Numbers),
        sort(Numbers, Sorted),
        atomic_list_concat(Sorted, ', ', Choices),
        format("Please type one of ~w.~n", [Choices]),
        persons_move(Moves, Next)
    ).
