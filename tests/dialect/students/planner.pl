%%% STRIPS planner for the blocks world, iterative deepening

action(stack(X,Y), [holding(X),clear(Y)], [on(X,Y),clear(X),handempty], [holding(X),clear(Y)]).
action(unstack(X,Y), [on(X,Y),clear(X),handempty], [holding(X),clear(Y)], [on(X,Y),clear(X),handempty]).
action(pickup(X), [ontable(X),clear(X),handempty], [holding(X)], [ontable(X),clear(X),handempty]).
action(putdown(X), [holding(X)], [ontable(X),clear(X),handempty], [holding(X)]).

% my own set operations
subset([],_).
subset([H|T],S) :- member(H,S), subset(T,S).

union([],S,S).
union([H|T],S,U) :- member(H,S), !, union(T,S,U).
union([H|T],S,[H|U]) :- union(T,S,U).

apply(Action,State,New) :-
	action(Action,Pre,Add,Del),
	subset(Pre,State),
	subtract(State,Del,Rest),
	union(Add,Rest,Unsorted), sort(Unsorted,New).

plan(State,Goal,_,[]) :- subset(Goal,State).
plan(State,Goal,Seen,[A|As]) :-
	apply(A,State,Next), \+ member(Next,Seen),
	plan(Next,Goal,[Next|Seen],As).

solve(S,G,Plan) :- length(Plan,N), (N > 8, !, fail ; plan(S,G,[S],Plan)).

printplan([],_).
printplan([A|As],N) :- A =.. [Name|Args], atomic_list_concat(Args,' on ',Text),
	format('~t~d.~4| ~w~t~14|~w~n',[N,Name,Text]), N1 is N+1, printplan(As,N1).

main :- solve([on(c,a),ontable(a),ontable(b),clear(c),clear(b),handempty],[on(a,b),on(b,c)],P), !,
	printplan(P,1),
	( solve([ontable(a),clear(a),handempty],[on(a,a)],_) -> true ; writeln("no plan") ).
