% Random constraints over a few variables, against brute force. A problem is made from its seed, so that one which goes
% wrong can be looked at with `problem(Seed, Kind, Problem)`.

:- use_module(library(clpfd)).

:- begin_tests(clpfd_random).

test(solutions_are_those_of_brute_force, [forall(kind(Kind)), true(Wrong == [])]) :-
    findall(Seed, disagrees(1, 8, Kind, Seed), Wrong).

:- end_tests(clpfd_random).

% These few seeds also run with the collector forced and in debug mode. transcripts/constraints.md runs many more.
disagrees(First, Last, Kind, Seed) :-
    kind(Kind),
    between(First, Last, Seed),
    \+ ( problem(Seed, Kind, Problem), agrees(Problem) ).

kind(Kind) :-
    member(Kind, [ linear, function, comparison, formula, reified, distance, zcompare, all_different, all_distinct,
                   scalar_product, count, nvalue, extreme, element, tuples_in, global_cardinality, circuit, chain,
                   lex_chain, cumulative, serialized, disjoint2, automaton
                 ]).

% A problem has variables, the values of each, the goals that constrain them in some order, and options for labelling.

problem(Seed, Kind, problem(Vars, Domains, Goals, Options)) :-
    set_random(seed(Seed)),
    Vars = [_, _, _, _],
    values(Kind, Values),
    maplist(some_of(Values), Vars, Domains),
    Pool = pool(Vars, Values),
    constraint(Kind, Pool, Main),
    random_between(0, 2, Count),
    several(Count, extra(Pool), Extras),
    maplist(membership, Vars, Domains, Memberships),
    (   Kind == cumulative
    ->  append(Memberships, [Main|Extras], Goals)
    ;   append(Memberships, [Main|Extras], Ordered),
        random_permutation(Ordered, Goals)
    ),
    maplist(random_member, Options, [[leftmost, ff, ffc, min, max], [up, down], [step, enum, bisect]]).

% Domains that are held as bits, as intervals, and as big integers.
values(circuit, [0, 1, 2, 3, 4, 5]) :- !.
values(Kind, Values) :-
    random_between(1, 6, Choice),
    (   Choice == 1
    ->  Values = [-130, -61, -1, 0, 1, 2, 61, 62, 122]
    ;   Choice == 2, Kind \== cumulative
    ->  maplist(is, Values, [-(2^70), -(2^60), 1 - 2^60, -1, 0, 1, 2^40, 2^60 - 1, 2^60, 2^63])
    ;   Choice == 3
    ->  numlist(0, 3, Values)
    ;   numlist(-4, 4, Values)
    ).

some_of(Values, _, Domain) :-
    random_between(2, 5, Count),
    several(Count, one_of(Values), Chosen),
    sort(Chosen, Domain).

membership(Var, [First|Values], Var in Domain) :-
    foldl([Value, Others, Others \/ Value]>>true, Values, First, Domain).

several(Count, Generator, Items) :-
    length(Items, Count),
    maplist(Generator, Items).

one_of(Items, Item) :- random_member(Item, Items).

variable(pool(Vars, _), Var) :- random_member(Var, Vars).

value(pool(_, Values), Value) :- random_member(Value, Values).

leaf(Pool, Leaf) :- ( maybe(0.8) -> variable(Pool, Leaf) ; value(Pool, Leaf) ).

% Mostly different variables, but not always.
leaves(pool(Vars, _), Leaves) :- maybe(0.6), !, random_permutation(Vars, Leaves).
leaves(Pool, Leaves) :- several(4, leaf(Pool), Leaves).

extra(Pool, Goal) :-
    variable(Pool, X),
    leaf(Pool, Y),
    random_member(Goal, [X = Y, X #\= Y, X #=< Y, dif(X, Y), X #= Y + 1]).

comparison(Name) :- random_member(Name, [#=, #\=, #<, #=<, #>, #>=]).

expression(0, Pool, Leaf) :- !, leaf(Pool, Leaf).
expression(Depth, Pool, Expr) :-
    Less is Depth - 1,
    random_between(0, Less, Other),
    expression(Less, Pool, X),
    expression(Other, Pool, Y),
    Common = [ X + Y, X - Y, X * Y, X * Y, -X, X // Y, X / Y, X div Y, X mod Y, X rem Y, abs(X), min(X, Y), max(X, Y),
               X ^ 2, X ^ 3, X /\ Y, X \/ Y, X xor Y, \ X, X rdiv Y
             ],
    (   Depth == 1, Pool = pool(_, Values), last(Values, Most), Most < 10
    ->  random_member(Expr, [X ^ Y, X ^ Y, X << Y, X >> Y|Common])
    ;   random_member(Expr, Common)
    ).

formula(0, Pool, Formula) :-
    !,
    variable(Pool, X),
    value(Pool, A),
    value(Pool, B),
    random_member(Kind, [linear, function, function, comparison]),
    constraint(Kind, Pool, Comparison),
    constraint(tuples_in, Pool, Table),
    random_member(Formula, [Comparison, Comparison, Comparison, X in A..B, X #= A, X #= A #\/ B #= X, X #< A, Table]).
formula(Depth, Pool, Formula) :-
    Less is Depth - 1,
    formula(Less, Pool, P),
    formula(0, Pool, Q),
    random_member(Formula, [#\ P, P #/\ Q, P #\/ Q, P #\ Q, P #==> Q, P #<== Q, P #<==> Q]).

constraint(linear, Pool, Goal) :-
    leaves(Pool, [X, Y, Z, _]),
    several(3, random_between(-3, 3), [A, B, C]),
    leaf(Pool, Total),
    comparison(Name),
    random_member(Sum, [A*X + B*Y + C*Z, X + Y + Z, X - Y, A*X, X + A, A - X]),
    Goal =.. [Name, Sum, Total].
constraint(function, Pool, Result #= Expr) :- leaf(Pool, Result), expression(1, Pool, Expr).
constraint(comparison, Pool, Goal) :-
    expression(2, Pool, Left),
    expression(1, Pool, Right),
    comparison(Name),
    Goal =.. [Name, Left, Right].
constraint(formula, Pool, Formula) :- random_between(1, 2, Depth), formula(Depth, Pool, Formula).
constraint(reified, Pool, reified(Truth, Formula)) :- variable(Pool, Truth), formula(0, Pool, Formula).
constraint(distance, Pool, Goal) :-
    leaves(Pool, [X, Y|_]),
    leaf(Pool, Leaf),
    value(Pool, Value),
    random_member(Goal, [abs(X - Y) #\= Value, abs(X - Y) #\= Leaf, abs(X - Y) #= Leaf, X #\= Y + Value]).
constraint(zcompare, Pool, ordered(_, X, Y, Order)) :- leaves(Pool, [X, Y|_]), random_member(Order, [<, =, >]).
constraint(all_different, Pool, all_different(Xs)) :- leaves(Pool, Xs).
constraint(all_distinct, Pool, all_distinct(Xs)) :- leaves(Pool, Xs).
constraint(scalar_product, Pool, Goal) :-
    leaves(Pool, Xs),
    several(4, value(Pool), Factors),
    comparison(Name),
    leaf(Pool, Total),
    random_member(Goal, [sum(Xs, Name, Total), scalar_product(Factors, Xs, Name, Total)]).
constraint(count, Pool, count(X, Xs, Name, Total)) :- leaves(Pool, Xs), leaves(Pool, [X, Total|_]), comparison(Name).
constraint(nvalue, Pool, nvalue(Count, Xs)) :- leaves(Pool, [Count|Xs]).
constraint(extreme, Pool, Goal) :- leaves(Pool, [X|Xs]), random_member(Goal, [minimum(X, Xs), maximum(X, Xs)]).
constraint(element, Pool, element(N, Xs, X)) :-
    leaves(Pool, [N, X|_]),
    random_member(Generator, [leaf(Pool), value(Pool)]),
    several(4, Generator, Xs).
constraint(tuples_in, Pool, tuples_in([[A, B], [C, D]], Rows)) :-
    leaves(Pool, [A, B, C, D]),
    several(20, several(2, value(Pool)), Rows).
constraint(global_cardinality, Pool, global_cardinality([A, B, C], Pairs, Options)) :-
    leaves(Pool, [A, B, C, D]),
    Pool = pool(_, Values),
    maplist(counted, Values, Counted),
    random_permutation(Counted, [Key-_|Others]),
    Pairs = [Key-D|Others],
    same_length(Values, Row),
    maplist(random_between(-1, 1), Row),
    random_member(Options, [[], [consistency(value)], [cost(A, [Row, Row, Row])]]).
constraint(circuit, Pool, circuit(Xs)) :- leaves(Pool, Xs).
constraint(chain, Pool, chain(Xs, Name)) :- leaves(Pool, [_|Xs]), random_member(Name, [#=, #<, #=<, #>, #>=]).
constraint(lex_chain, Pool, lex_chain([[A, B], [C, D]])) :- leaves(Pool, [A, B, C, D]).
constraint(cumulative, Pool, cumulative(Tasks, [limit(Limit)])) :-
    leaves(Pool, [A, B, C, D]),
    several(3, one_of([1, 2, 3, D]), [Da, Db, Dc]),
    several(3, one_of([0, 1, 1, 2, D]), [Ua, Ub, Uc]),
    random_between(1, 3, Limit),
    Tasks = [task(A, Da, _, Ua, a), task(B, Db, _, Ub, b), task(C, Dc, _, Uc, c)].
constraint(serialized, Pool, serialized(Xs, Durations)) :-
    leaves(Pool, [_|Xs]),
    several(3, random_between(0, 3), Durations).
constraint(disjoint2, Pool, disjoint2([r(A, W, B, H), r(C, 2, D, 3)])) :-
    leaves(Pool, [A, B, C, D]),
    several(2, random_between(1, 4), [W, H]).
constraint(automaton, Pool, automaton(_, _, [A, B, C], Nodes, Arcs, [N], [0], [D])) :-
    leaves(Pool, [A, B, C, D]),
    Nodes = [source(a), sink(a), sink(b)],
    several(20, arc(Pool, N), Drawn),
    sort(1, @<, Drawn, Keyed),
    pairs_values(Keyed, Arcs).

counted(Key, Key-Count) :- random_member(Count, [_, _, _, _, _, _, 0, 1]).

% No two arcs from a node have one label.
arc(Pool, N, From-Label-arc(From, Label, To, [Next])) :-
    several(2, one_of([a, b, c]), [From, To]),
    value(Pool, Label),
    random_member(Next, [N, N + 1, N - 1]).

reified(Truth, Formula) :- Truth in 0..1, Truth #<==> Formula.

% The order is unbound when zcompare/3 is called.
ordered(Order, X, Y, Later) :- zcompare(Order, X, Y), Order = Later.

% The solver must find each solution once, as must a copy that is made from its residual goals.

agrees(problem(Vars, Domains, Goals, Options)) :-
    findall(Vars, ( maplist(member, Vars, Domains), maplist(holds, Goals) ), Possible),
    sort(Possible, Expected),
    solutions(( maplist(call, Goals), labeling(Options, Vars) ), Vars, Expected),
    solutions(( maplist(call, Goals), copy_term(Vars, Copy), maplist(member, Copy, Domains) ), Copy, Expected),
    solutions(( maplist(call, Goals), copy_term(Vars, Plain, Left), maplist(call, Left), label(Plain) ), Plain, Expected).

solutions(Goal, Template, Expected) :-
    findall(Template, Goal, Found),
    msort(Found, Expected).

% holds(+Constraint): what each constraint means when its variables have values.

holds(X = Y) :- X == Y.
holds(dif(X, Y)) :- X \== Y.
holds(X #= Y) :- compares(=:=, X, Y).
holds(X #\= Y) :- compares(=\=, X, Y).
holds(X #< Y) :- compares(<, X, Y).
holds(X #=< Y) :- compares(=<, X, Y).
holds(X #> Y) :- compares(>, X, Y).
holds(X #>= Y) :- compares(>=, X, Y).
holds(X in Domain) :- once(within(Domain, X)).
holds(#\ P) :- \+ holds(P).
holds(P #/\ Q) :- holds(P), holds(Q).
holds(P #\/ Q) :- once(( holds(P) ; holds(Q) )).
holds(P #\ Q) :- ( holds(P) -> \+ holds(Q) ; holds(Q) ).
holds(P #==> Q) :- ( holds(P) -> holds(Q) ; true ).
holds(P #<== Q) :- holds(Q #==> P).
holds(P #<==> Q) :- \+ holds(P #\ Q).
holds(reified(Truth, P)) :- ( holds(P) -> Truth == 1 ; Truth == 0 ).
holds(ordered(_, X, Y, Order)) :- compare(Order, X, Y).
holds(all_different(Xs)) :- is_set(Xs).
holds(all_distinct(Xs)) :- is_set(Xs).
holds(sum(Xs, Name, Total)) :- sum_list(Xs, Sum), related(Name, Sum, Total).
holds(scalar_product(As, Xs, Name, Total)) :- foldl([A, X, S, S + A*X]>>true, As, Xs, 0, Sum), related(Name, Sum, Total).
holds(count(X, Xs, Name, Total)) :- occurrences(Xs, X-Count), related(Name, Count, Total).
holds(nvalue(Count, Xs)) :- sort(Xs, Values), length(Values, Length), Count == Length.
holds(minimum(X, Xs)) :- min_list(Xs, X).
holds(maximum(X, Xs)) :- max_list(Xs, X).
holds(element(N, Xs, X)) :- between(1, 4, N), nth1(N, Xs, X).
holds(tuples_in(Tuples, Rows)) :- subset(Tuples, Rows).
holds(global_cardinality(Xs, Pairs, Options)) :-
    pairs_keys(Pairs, Keys),
    subset(Xs, Keys),
    maplist(occurrences(Xs), Pairs),
    forall(member(cost(Cost, [Row|_]), Options),
           aggregate_all(sum(Price), ( member(X, Xs), nth1(N, Keys, X), nth1(N, Row, Price) ), Cost)).
holds(circuit(Xs)) :- msort(Xs, [1, 2, 3, 4]), nth1(1, Xs, A), nth1(A, Xs, B), nth1(B, Xs, C), is_set([1, A, B, C]).
holds(chain(Xs, Name)) :- forall(nextto(X, Y, Xs), related(Name, X, Y)).
holds(lex_chain([Xs, Ys])) :- Xs @=< Ys.
holds(cumulative(Tasks, [limit(Limit)])) :-
    forall(member(task(Time, Duration, _, Usage, _), Tasks),
           (   Duration > 0,
               Usage >= 0,
               aggregate_all(sum(U), ( member(task(S, D, _, U, _), Tasks), S =< Time, Time < S + D ), Load),
               Load =< Limit
           )).
holds(serialized(Xs, Durations)) :-
    pairs_keys_values(Tasks, Xs, Durations),
    forall(( append(_, [X-D|Later], Tasks), member(Y-E, Later) ), ( X + D =< Y ; Y + E =< X )).
holds(disjoint2([r(A, W, B, H), r(C, V, D, G)])) :- once(( A + W =< C ; C + V =< A ; B + H =< D ; D + G =< B )).
holds(automaton(_, _, Labels, Nodes, Arcs, [N], [Initial], [Final])) :-
    once(( member(source(Start), Nodes),
           foldl(follows(N-Arcs), Labels, Start-Initial, End-Final),
           memberchk(sink(End), Nodes)
         )).

follows(Scheme, Label, From-Before, To-After) :-
    copy_term(Scheme, Before-Arcs),
    member(arc(From, Label, To, [Expr]), Arcs),
    After is Expr.

occurrences(Xs, Value-Count) :- aggregate_all(count, member(Value, Xs), Count).

related(Name, X, Y) :- Goal =.. [Name, X, Y], holds(Goal).

within(Value, Value).
within(Min..Max, X) :- Min =< X, X =< Max.
within(Either \/ Or, X) :- ( within(Either, X) ; within(Or, X) ).

compares(Test, Left, Right) :- evaluated(Left, X), evaluated(Right, Y), call(Test, X, Y).

% evaluated(+Expr, -Value): fails if the expression has no value among the integers.
evaluated(Expr, Value) :-
    (   integer(Expr)
    ->  Value = Expr
    ;   Expr =.. [Name|Args],
        maplist(evaluated, Args, Values),
        Simple =.. [Name|Values],
        applied(Simple, Value)
    ).

applied(X / Y, Value) :- !, applied(X // Y, Value).
applied(X rdiv Y, Value) :- !, applied(X mod Y, 0), Value is X // Y.
applied(X ^ Y, _) :- Y < 0, abs(X) =\= 1, !, fail.
applied(Expr, Value) :- catch(Value is Expr, error(evaluation_error(_), _), fail).
