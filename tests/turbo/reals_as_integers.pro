domains
 list=integer*
predicates
 g(integer,integer,integer)
 d(integer)
 r(real,real)
 ev(integer)
 s(list,real)
clauses
 g(A,0,A):-!.
 g(A,B,C):-D=A mod B,g(B,D,C).
 d(0):-!.
 d(N):-K=N mod 10,write(K),M=(N-K)/10,d(M).
 r(X,Y):-Y=X/4.
 ev(X):-X/2=X div 2.
 s([],0). s([H|T],S):-s(T,S1),S=S1+H/2.
goal g(12,18,G),write(G),nl,d(123),nl,r(10,Y),d(Y),nl,ev(4),not(ev(3)),s([1,2],S),write(S),nl,X=7/2,d(X),nl,L=[X,2],s(L,Q),write(Q),nl,write(1+2," ",7/2),nl.
