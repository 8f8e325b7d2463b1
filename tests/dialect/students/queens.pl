% N queens three ways, map colouring and SEND+MORE

queens(N,Qs) :- numlist(1,N,L), permutation(L,Qs), safe(Qs).
safe([]).
safe([Q|Qs]) :- noattack(Q,Qs,1), safe(Qs).
noattack(_,[],_).
noattack(Y,[Y1|Ys],D) :- abs(Y1-Y) =\= D, D1 is D+1, noattack(Y,Ys,D1).

place([],Qs,Qs).
place(Free,Acc,Qs) :- select(Q,Free,Rest), noattack(Q,Acc,1), place(Rest,[Q|Acc],Qs).

solution([]).
solution([X/Y|Others]) :- solution(Others), member(Y,[1,2,3,4,5]), \+ (member(X1/Y1,Others),
     (Y =:= Y1 ; Y1-Y =:= X1-X ; Y1-Y =:= X-X1)).

board(Qs) :- length(Qs,N), forall(member(Q,Qs), (forall(between(1,N,C), (C==Q->write(' Q');write(' .'))), nl)).

colour(red). colour(green). colour(blue).
australia([wa=WA,nt=NT,sa=SA,q=Q,nsw=NSW,v=V]) :-
    dif(WA,NT), dif(WA,SA), dif(NT,SA), dif(NT,Q), dif(SA,Q), dif(SA,NSW), dif(SA,V), dif(Q,NSW), dif(NSW,V),
    maplist(colour,[WA,NT,SA,Q,NSW,V]).

col(A,B,Cin,S,Cout,D0,D) :- digit(A,D0,D1), digit(B,D1,D2), digit(S,D2,D), T is A+B+Cin, S =:= T mod 10, Cout is T//10.
digit(X,L,L) :- nonvar(X), !.
digit(X,L,R) :- select(X,L,R).
money([S,E,N,D]+[M,O,R,E]=[M,O,N,E,Y]) :- M = 1,
    col(D,E,0,Y,C1,[0,2,3,4,5,6,7,8,9],L1), col(N,R,C1,E,C2,L1,L2), col(E,O,C2,N,C3,L2,L3), col(S,M,C3,O,M,L3,_).

main :- once(queens(6,Q)), board(Q),
    findall(S,place([1,2,3,4,5,6,7],[],S),All), length(All,N), write(N), write(' solutions'), nl,
    T = [1/_,2/_,3/_,4/_,5/_], solution(T), write(T), nl,
    australia(A), write(A), nl, aggregate_all(count,australia(_),Count), write(Count), nl,
    money(Sum), write(Sum), nl.
