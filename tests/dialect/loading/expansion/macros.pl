:- module(macros, [show_expansions/0]).
:- discontiguous term_expansion/2, goal_expansion/2.
:- meta_predicate marked(^, 0, 2, :).

term_expansion(first, [second, kept]).
term_expansion(second, never).
user:term_expansion(second, third).
user:term_expansion(third, never).
system:term_expansion(third, fourth).
term_expansion(nothing, []).
term_expansion(nested, [a, [b, c]]).
term_expansion(placed, _, unplaced, _).

goal_expansion(once_only(Goal), (Goal -> true)).
goal_expansion(one(X), two(X)).
user:goal_expansion(two(X), three(X)).
goal_expansion(three(X), four(X)).
goal_expansion(logged(X), (log, logged(X))).
goal_expansion(old(A, B, C), new(A, B, C)).
goal_expansion(double(X, Y), Y is 2 * X).

marked(_, _, _, _).

example(Term) :-
    member(Term,
           [ first, nothing, nested, placed, _, other:fact, (p :- once_only(a) ; b), (p :- (a -> one(1) ; b)),
             (p :- one(_)), (p :- logged(1)), (p, one(1) => one(2)), (p => one(2)), (:- initialization(one(1))),
             (p :- call(old(1), 2, 3)), (p :- bagof(X, Y^one(X-Y), _)), (p :- marked(_^one(1), one(2), old(3), one(4))),
             (p :- macros:one(1), user:one(1), user:two(1), _:one(1)),
             (p :- \+ one(1), findall(_, one(2), _), forall(one(3), one(4)), catch(one(5), _, one(6)), once(one(7)))
           ]).

:- forall(( example(Term), expand_term(Term, Expanded) ), assertz(expansion(Term, Expanded))).
:- expand_goal((once_only(a) ; one(b)), Goal), assertz(expansion(goal, Goal)).

show_expansions :-
    forall(expansion(Term, Expanded), ( numbervars(Term-Expanded, 0, _), writeq(Term), nl, tab(3), writeq(Expanded), nl )).

:- meta_predicate apply_to(2, ?, ?).
apply_to(Closure, X, Y) :- call(Closure, X, Y).
doubled(Y) :- apply_to(double, 4, Y).
