#!/usr/bin/env swipl
% university database queries, with frames and inheritance at the end
:- discontiguous student/3, takes/3.

student(s1,'Ada Park',cs).
takes(s1,ai,78). takes(s1,db,64).
student(s2,'Ben O\'Neil',maths).
takes(s2,ai,55).
student(s3,'Cy Tan',cs).
takes(s3,ai,91). takes(s3,db,70). takes(s3,os,38).
student(s4,'Di Roy',cs).

grade(M,'A') :- M >= 70, !.
grade(M,'B') :- M >= 60, !.
grade(M,G) :- M >= 40 -> G = 'C' ; G = fail.
average(S,A) :- aggregate(r(count,sum(M)),C^takes(S,C,M),r(N,T)), A is T/N.
best(C,S) :- takes(S,C,M), \+ (takes(_,C,M2), M2 > M).

bird(a_kind_of,animal). bird(moves,flies). penguin(a_kind_of,bird). penguin(moves,swims).
animal(eats,food). pingu(instance_of,penguin).
value(F,S,V) :- Q =.. [F,S,V], call(Q), !.
value(F,S,V) :- (call(F,instance_of,P) ; call(F,a_kind_of,P)), value(P,S,V).

main :-
    forall(student(S,Name,_),
       ( average(S,A) *-> format("~w~t~15|~1f~n",[Name,A]) ; format("~w~t~15|~a~n",[Name,none]) )),
    forall(setof(G-St,M^(takes(St,C,M),grade(M,G)),L), (group_pairs_by_key(L,Gs), print(C=Gs), nl)),
    findall(C-S,best(C,S),Bs), writeln(Bs),
    forall(limit(2,order_by([desc(M)],takes(S,C,M))), writeln(S/C/M)),
    findall(D,distinct(D,student(_,_,D)),Ds), writeln(Ds),
    findall(M,takes(_,_,M),Ms), max_list(Ms,Hi), min_list(Ms,Lo), writeln(Lo-Hi),
    gensym(s,Id), recorda(new,Id), recorded(new,X), writeln(X),
    value(pingu,moves,V), value(pingu,eats,W), writeln([V,W]), ignore(value(pingu,colour,_)),
    listing(student), listing(grade), listing(best), listing(value).
