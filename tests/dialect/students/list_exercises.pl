% Homework 2: list exercises
% 1
last([X],X).
last([_|T],X):-last(T,X).
% 2 (arguments in the order the lecturer used)
delete(X,[X|T],T).
delete(X,[H|T],[H|R]):-delete(X,T,R).
permutation([],[]).
permutation(L,[H|T]):-delete(H,L,R),permutation(R,T).
% 3
reverse([],[]).
reverse([H|T],R):-reverse(T,RT),append(RT,[H],R).
palindrome(L):-reverse(L,L).
% 4
flatten([],[]):-!.
flatten([H|T],F):-!,flatten(H,A),flatten(T,B),append(A,B,F).
flatten(X,[X]).
% 5 run length encoding
encode([],[]).
encode([X|Xs],[[N,X]|Zs]):-count(X,Xs,Ys,1,N),encode(Ys,Zs).
count(X,[X|Xs],Ys,K,N):-!,K1 is K+1,count(X,Xs,Ys,K1,N).
count(_,Ys,Ys,N,N).
% 6
average(L,A):-sumlist(L,S),length(L,N),N>0,A is S/N.
% 7 this one has a typo
second([_,X|_],X)
third([_,_,X|_],X).
% 8
max([X],X).
max([H|T],M):-max(T,M1),(H>=M1->M=H;M=M1).
% 9
between(L,H,L):-L=<H.
between(L,H,X):-L<H,L1 is L+1,between(L1,H,X).
not(P):-P,!,fail;true.
% 10 difference lists
dapp(A-B,B-C,A-C).
rotate(L,N,R):-length(F,N),append(F,B,L),append(B,F,R).
powerset([],[]).
powerset([H|T],[H|P]):-powerset(T,P).
powerset([_|T],P):-powerset(T,P).

t(G):-catch((G->numbervars(G,0,_),print(G);write(no)),error(E,_),(write('error '),print(E))),nl.
main:-t(last([1,2,3],_)),t(findall(P,permutation([a,b,c],P),_)),t(palindrome([r,a,d,a,r])),
t(flatten([a,[b,[c,d],[]],e],_)),t(encode([a,a,a,b,c,c],_)),t(average([1,2,3,4],_)),t(average([2,4],_)),
t(average([],_)),t(average([a],_)),t(second([1,2],_)),t(max([3,9,2],_)),t(findall(X,between(1,4,X),_)),
t(not(member(z,[a]))),t(dapp([1,2|A]-A,[3|B]-B,_)),t(rotate([a,b,c,d],1,_)),t(setof(S,powerset([1,2,3],S),_)),
t(nth0(1,[a,b],_)),t(list_to_set([1,2,1],_)),t(msort([b,1,"s",f(x),2.0,_],_)),t(_ is foo+1),t(atom_length(_,_)).
