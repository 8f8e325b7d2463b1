% The search of labeling/2. Its steps are in src/clpfd/labeling.rs, which also says what Search holds.

:- module('$labeling', ['$fd_labeling'/2, '$fd_labeling_tree'/4]).

:- use_module(library(clpfd)).

'$fd_labeling'(Options, Vars) :-
    '$fd_search'(Options, Vars, Search, Objectives, Count),
    solve(Objectives, Vars, Search, Count).

solve([], Vars, Search, Count) :-
    search(Vars, Search, Count).
solve([Objective|Objectives], Vars, Search, Count) :-
    cost(Objective, Cost, Wanted),
    (   Wanted == all
    ->  in_order(Cost, Objectives, Vars, Search, Count)
    ;   once(in_order(Cost, Objectives, Vars, Search, Count))
    ).

search(Vars, Search, Count) :-
    '$fd_select'(Search, Vars, Step),
    follow(Step, Search, Count).

follow(Count, _, Total) :-
    integer(Count),
    !,
    Total = Count.
follow(;(Var, Relation, Opposite, Value, Vars), Search, Count) :-
    (   '$fd_choose'(Search, Var, Relation, Value, Vars, Step)
    ;   '$fd_choose'(Search, Var, Opposite, Value, Vars, Step)
    ),
    follow(Step, Search, Count).
follow(-(Var, First, Vars), Search, Count) :-
    value_from(First, Var, Search, Value),
    '$fd_choose'(Search, Var, 0, Value, Vars, Step),
    follow(Step, Search, Count).
follow(+(Vars), Search, Count) :-
    search(Vars, Search, Count).

value_from(First, Var, Search, Value) :-
    (   '$fd_next'(Search, Var, First, Next)
    ->  ( Value = First ; value_from(Next, Var, Search, Value) )
    ;   Value = First
    ).

% cost(+Objective, -Cost, -Wanted): Cost is to be made least, and `all` the solutions are wanted or only the `best`.
cost(Objective, Cost, Wanted) :-
    objective(Objective, Expr, Wanted),
    '$fd_post_parts'(Objective, [Cost #= Expr], Cost).

objective(min(Expr), Expr, all).
objective(max(Expr), -Expr, all).
objective(minimize(Expr), Expr, best).
objective(maximize(Expr), -Expr, best).

% The solutions of the least cost, and then the dearer ones.
in_order(Cost, Objectives, Vars, Search, Count) :-
    least_cost(Cost, Vars, Search, Least),
    (   '$fd_post'(Cost #= Least),
        solve(Objectives, Vars, Search, Count)
    ;   '$fd_post'(Cost #> Least),
        in_order(Cost, Objectives, Vars, Search, Count)
    ).

% Branch and bound. Once a solution's cost is in the search, each choice must leave room to improve on it.
least_cost(Cost, Vars, Search, Least) :-
    Search =.. [Name, _, _, Selection, Order, Branching, _|Others],
    Bounded =.. [Name, Cost, [], Selection, Order, Branching, 0|Others],
    (   search(Vars, Bounded, _),
        (   integer(Cost)
        ->  arg(2, Bounded, Best),
            ( Best == [] -> true ; Cost < Best ),
            nb_setarg(2, Bounded, Cost)
        ;   throw(error(instantiation_error,
                        context(_, 'the variables that are labelled must fix the expression to optimise')))
        ),
        fail
    ;   arg(2, Bounded, Least),
        Least \== []
    ).

%   '$fd_labeling_tree'(+Options, +Vars, +Form, -Report)
%   With an objective, the tree is that of the search for its best value.
'$fd_labeling_tree'(Options, Vars, Form, Report) :-
    '$fd_search'(Options, Vars, Search, Objectives, _),
    (   '$fd_begin_tree'(Search, Form),
        (   Objectives = [Objective|_]
        ->  cost(Objective, Cost, _),
            least_cost(Cost, Vars, Search, _)
        ;   search(Vars, Search, _)
        ),
        fail
    ;   '$fd_end_tree'(Report)
    ).
