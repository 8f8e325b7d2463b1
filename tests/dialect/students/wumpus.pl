% Wumpus world agent: explores the safe squares it can prove

:- dynamic([visited/1, breeze/1, stench/1, score/1]).
:- abolish(foo/1).
:- style_check(-singleton).
:- use_module(library(random)).

size(4). pit([3,1]). pit([3,3]). pit([4,4]). wumpus([1,3]). gold([2,3]).

adjacent([X,Y],[A,B]) :- size(N), member(DX/DY,[1/0,0/1,-1/0,0/(-1)]), plus(X,DX,A), plus(Y,DY,B),
    between(1,N,A), between(1,N,B).

perceive(L) :- assert(visited(L)),
    ( adjacent(L,P), pit(P) -> assert(breeze(L)), B = yes ; otherwise -> B = no ),
    ( adjacent(L,W), wumpus(W) -> assert(stench(L)), S = yes ; S = no ),
    format('at ~p: breeze=~p stench=~p~n',[L,B,S]), update(-1).

update(D) :- retract(score(S)), !, S1 is S+D, assert(score(S1)).
no_pit(L) :- adjacent(L,N), visited(N), not(breeze(N)).
no_wumpus(L) :- adjacent(L,N), visited(N), not(stench(N)).

explore :- gold(G), visited(G), !, update(1000), throw(found(G)).
explore :- setof(L,V^(visited(V),adjacent(V,L),\+visited(L),no_pit(L),no_wumpus(L)),[Next|Rest]), perceive(Next), explore.

map :- size(N), forall(between(1,N,R), (Y is N+1-R,
    forall(between(1,N,X), (visited([X,Y]) -> put_char(o) ; put_char(#))), nl)).

main :- assert(score(0)), perceive([1,1]), catch(explore,found(G),(write(gold:G),nl)), map,
    random_between(1,6,Die), (between(1,6,Die) -> writeln('rolled') ; true),
    listing(score), listing(breeze/1), current_predicate(no_pit/N), writeln(N).
