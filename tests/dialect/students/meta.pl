% meta-interpreters: vanilla, proof trees, depth bound, and a forward chainer

:- dynamic nat/1, plus/3, edge/2, path/2, fact/1.
nat(0).
nat(s(X)) :- nat(X).
plus(0,Y,Y) :- nat(Y).
plus(s(X),Y,s(Z)) :- plus(X,Y,Z).
edge(a,b). edge(b,c).
path(X,Z) :- path(X,Y), edge(Y,Z).
path(X,Y) :- edge(X,Y).
static_len([],0).
static_len([_|T],N) :- static_len(T,M), N is M+1.

solve(true,true) :- !.
solve((A,B),(PA,PB)) :- !, solve(A,PA), solve(B,PB).
solve(G,builtin(G)) :- predicate_property(G,built_in), !, call(G).
solve(G,(G:-P)) :- clause(G,B), solve(B,P).

bounded(true,_) :- !.
bounded((A,B),D) :- !, bounded(A,D), bounded(B,D).
bounded(G,D) :- D > 0, D1 is D-1, clause(G,B), bounded(B,D1).

rule(r1,[rain],wet). rule(r2,[wet,cold],ice). rule(r3,[ice],slippery). rule(r4,[sun],warm).
forward :- rule(Id,If,Then), \+ fact(Then), forall(member(C,If),fact(C)), !,
    assertz(fact(Then)), write(Id:If->Then), nl, forward.
forward.

main :- solve(plus(s(0),s(0),_),P), writeq(P), nl, portray_clause(P),
    solve(static_len([a],_),Q), print(Q), nl,
    findall(Y,bounded(path(a,Y),4),Ys), writeln(Ys),
    call_with_depth_limit(nat(s(s(0))),10,Depth), writeln(Depth),
    maplist(assertz,[fact(rain),fact(cold)]), forward,
    assertz((double(X,Y1) :- number(X), !, Y1 is X*2 ; Y1 = X)), listing(double), listing(fact/1), listing(nat/1),
    retract((path(_,_) :- path(_,_), _)), findall(A-B,path(A,B),Ps), writeln(Ps),
    catch(assertz(static_len(a,b)),error(E,_),(print(E),nl)).
