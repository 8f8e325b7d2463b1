% sorting algorithms and binary search trees

quicksort([],[]).
quicksort([P|T],S) :- partition(T,P,L,G), quicksort(L,SL), quicksort(G,SG), append(SL,[P|SG],S).
partition([],_,[],[]).
partition([H|T],P,[H|L],G) :- H =< P, !, partition(T,P,L,G).
partition([H|T],P,L,[H|G]) :- partition(T,P,L,G).

mergesort([],[]) :- !.
mergesort([X],[X]) :- !.
mergesort(L,S) :- split(L,A,B), mergesort(A,SA), mergesort(B,SB), merge(SA,SB,S).
split([],[],[]).
split([H|T],[H|A],B) :- split(T,B,A).
merge([],L,L) :- !.
merge(L,[],L) :- !.
merge([A|As],[B|Bs],[A|M]) :- A @=< B, !, merge(As,[B|Bs],M).
merge(As,[B|Bs],[B|M]) :- merge(As,Bs,M).

bubble(L,S) :- append(X,[A,B|Y],L), A > B, !, append(X,[B,A|Y],M), write(M), nl, bubble(M,S).
bubble(L,L).

insert(X,nil,t(nil,X,nil)).
insert(X,t(L,Y,R),t(L1,Y,R)) :- X < Y, insert(X,L,L1).
insert(X,t(L,Y,R),t(L,Y,R1)) :- X >= Y, insert(X,R,R1).
height(nil,0).
height(t(L,_,R),H) :- height(L,A), height(R,B), H is 1+max(A,B).
display(nil,_).
display(t(L,X,R),I) :- J is I+4, display(R,J), tab(I), write(X), nl, display(L,J).

by_grade(O,student(N1,G1),student(N2,G2)) :- compare(O,G2-N1,G1-N2).

main :- L = [5,-3,8,1.5,9,1,5],
   quicksort(L,Q), write(Q), nl, mergesort(L,M), write(M), nl, bubble([3,1,2],_),
   foldl(insert,L,nil,T), display(T,0), height(T,H), write(height=H), nl,
   Ss = [student(ann,71),student(bob,88),student(cy,71)],
   predsort(by_grade,Ss,R), write(R), nl, sort(2,@>=,Ss,R2), write(R2), nl,
   sort(0,@>,L,R3), write(R3), nl, keysort([b-1,a-2,b-0,a-1],K), write(K), nl,
   include([X]>>(X>2),L,Big), write(Big), nl, display(a+'B'*1), nl.
