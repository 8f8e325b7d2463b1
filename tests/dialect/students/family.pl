/* Lab 1 - family tree
   facts first then rules */

male(tom). male(bob). male(jim). male('Uncle Joe').
female(pam).
female(liz).
parent(pam,bob).
parent(tom,bob).
parent(tom,liz).
female(ann). female(pat).
parent(bob,ann). parent(bob,pat).
parent(pat,jim).
parent( pam , 'Uncle Joe' ) .
born(tom, date(3,may,1950)). born(bob,date(12,jan,1975)). born(liz,date(1,jan,1975)).

mother(X,Y):-parent(X,Y),female(X).
father(X,Y):-parent(X,Y),male(X).
sibling(X,Y) :- parent(Z,X),parent(Z,Y),not(X=Y).
sister(X,Y):- female(X), sibling(X,Y).
aunt(X,Y) :- parent(P,Y), sister(X,P), X\==P.
hasachild(X) :- parent(X,Y).
grandparent(X,Z) :-
parent(X,Y),
parent(Y,Z).
ancestor(X,Z):-parent(X,Z).
ancestor(X,Z):-parent(X,Y),
	ancestor(Y,Z).

show(G) :- G, print(G), nl, fail.
show(_).

main :- show(mother(_,_)), show(sibling(_,_)), show(aunt(_,_)), show(ancestor(_,jim)),
  forall(bagof(C,parent(P,C),Cs), (write(P), write(' -> '), write(Cs), nl)),
  setof(P1,C1^parent(P1,C1),Ps), writeq(Ps), nl,
  setof(Y-N,D^M^born(N,date(D,M,Y)),ByYear), write(ByYear), nl,
  (bagof(X,parent(jim,X),_) -> write(yes) ; write(no)), nl,
  findall(G/K,grandparent(G,K),L), length(L,Len), format("~d pairs: ~w~n",[Len,L]),
  listing(sibling), listing(male/1), listing(hasachild), listing(aunt/2).
