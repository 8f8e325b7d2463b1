% English grammar with agreement, parse trees and logical forms
:- op(500,xfy,&).
:- op(600,xfy,=>).

sentence(s(NP,VP)) --> noun_phrase(N,NP), verb_phrase(N,VP).
noun_phrase(N,np(D,Noun,R)) --> det(N,D), noun(N,Noun), rel(N,R).
noun_phrase(sg,np(name(X))) --> [X], {name(X)}.
verb_phrase(N,vp(V,NP)) --> verb(N,V), noun_phrase(_,NP).
verb_phrase(N,vp(V)) --> verb(N,V).
rel(_,none) --> [].
rel(N,rel(VP)) --> ([that];[who]), verb_phrase(N,VP).
det(_,det(the)) --> [the].
det(sg,det(a)) --> [a].
det(pl,none) --> [].
noun(sg,n(W)) --> [W], {noun(W)}.
noun(pl,n(W)) --> [Ws], {noun(W), atom_concat(W,s,Ws)}.
verb(pl,v(W)) --> [W], {verb(W)}.
verb(sg,v(W)) --> [Ws], {verb(W), name(W,L), append(L,[115],L2), name(Ws,L2)}.
noun(cat). noun(dog). verb(chase). verb(sleep). name('John').

s(P) --> np(X,P1,P), vp(X,P1).
np(X,P1,P) --> q(X,P2,P1,P), [N], {member(N,[man,woman]), P2 =.. [N,X]}.
vp(X,P) --> [loves], np(Y,loves(X,Y),P).
q(X,P1,P2,all(X,P1=>P2)) --> [every].
q(X,P1,P2,exists(X,P1&P2)) --> [a].

as(0) --> [].
as(s(N)) --> "a", as(N).
bs(0) --> [].
bs(s(N)) --> "b", bs(N).
anbn --> as(N), bs(N).

peek(X), [X] --> [X].
not_end --> \+ [end], [_], !.

pp(T,I) :- T =.. [F|As], (As = [A], atomic(A) -> tab(I), write(F:A), nl
   ; tab(I), write(F), nl, J is I+2, forall(member(A,As), pp(A,J))).

main :-
  phrase(sentence(T),[the,dogs,that,chase,'John',sleep]), pp(T,0),
  (sentence(_,[a,dogs,sleeps],[]) -> write(accepted) ; write(rejected)), nl,
  length(S,2), findall(S,phrase(sentence(_),S),All), print(All), nl,
  s(F,[every,man,loves,a,woman],[]), numbervars(F,23,_), print(F), nl,
  forall(member(W,[aabb,aab,'']), (atom_codes(W,Cs), (phrase(anbn,Cs) -> writeq(W-yes) ; writeq(W-no)), nl)),
  phrase((peek(X),not_end),[a,b],Rest), write(X/Rest), nl,
  listing(det//2), listing(rel//2).
