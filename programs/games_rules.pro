% games_rules.pro: part of games.pro, which asks the loaded game about a position and says who prefers what
%
% A game is a file that defines these predicates in module user. MaxMin is +1
% for MAX, who wants high values, and -1 for MIN, who wants low ones.
%
%   successors(+State, +MaxMin, -Children)  the states that MaxMin can move to
%   evaluate(+State, -Value)                how good State looks for MAX; under 100 in size if won/2 is used
%   won(+State, -MaxMin)                    optional: the game is over, and MaxMin has won
%   state_picture(+State, -Rows)            optional: State as a grid, a list of lists of squares

:- module(games_rules, [player/2, expand/4, winner/2, picture/2, prefer/4, narrow/4]).
:- use_module(library(error)).
:- use_module('mistakes.pro').

%!  player(+MaxMin, -Player) is det.
%   Player is the integer 1 or -1. SWI-Prolog reads +1 as a compound term.

player(MaxMin, Player) :-
    must_be(nonvar, MaxMin),
    (   ( MaxMin == 1 ; MaxMin == +(1) ) -> Player = 1
    ;   MaxMin == -1 -> Player = -1
    ;   domain_error(oneof([1, -1]), MaxMin)
    ).

%!  expand(+MaxMin, +Depth, +State, -Node) is det.
%   Node is children(States) if the search goes on below State, and otherwise
%   leaf(Value). A win scores 100 plus the unused depth, so a quicker win is
%   worth more. Goals in module system count no inferences, so checking the
%   game's answers costs the search none.

expand(MaxMin, Depth, State, Node) :-
    (   winner(State, Winner)
    ->  (   system:catch(_ is Winner, error(_, _), fail) -> true ; not_a_player(won(State, Winner)) ),
        Value is Winner * (100 + Depth),
        Node = leaf(Value)
    ;   Depth > 0,
        user:successors(State, MaxMin, Children),
        Children \== []
    ->  (   system:is_list(Children)
        ->  Node = children(Children)
        ;   wrong_answer(type_error(list, Children), successors(State, MaxMin, Children), 'a list of states',
                         'findall/3 collects all the moves into one list')
        )
    ;   user:evaluate(State, Value)
    ->  (   system:catch(_ is Value, error(_, _), fail) -> true ; not_a_number(evaluate(State, Value)) ),
        Node = leaf(Value)
    ;   no_answer(existence_error(value, State), evaluate(State, _))
    ).

%!  winner(+State, -MaxMin) is semidet.

winner(State, MaxMin) :-
    optional(won(State, MaxMin)).

%!  picture(+State, -Rows) is semidet.

picture(State, Rows) :-
    optional(state_picture(State, Rows)).

optional(Goal) :-
    current_predicate(_, user:Goal),
    call(user:Goal),
    !.

%!  prefer(+MaxMin, +SoFar, +Candidate, -Best) is det.
%   Best is the Value-Child that MaxMin prefers. SoFar, which is none before the
%   first child, stays on a tie.

prefer(MaxMin, SoFar, Value-Child, Best) :-
    (   SoFar = BestValue-_,
        MaxMin * BestValue >= MaxMin * Value
    ->  Best = SoFar
    ;   Best = Value-Child
    ).

%!  narrow(+MaxMin, +Value, +Window, -Narrower) is semidet.
%   In window(Alpha, Beta), MAX is already sure of Alpha and MIN of Beta. A child
%   of that Value can raise Alpha or lower Beta. Fails if then Alpha >= Beta:
%   play will never come this way, so the remaining children are cut.

narrow(1, Value, window(Alpha, Beta), window(NewAlpha, Beta)) :-
    NewAlpha is max(Alpha, Value),
    NewAlpha < Beta.
narrow(-1, Value, window(Alpha, Beta), window(Alpha, NewBeta)) :-
    NewBeta is min(Beta, Value),
    Alpha < NewBeta.
