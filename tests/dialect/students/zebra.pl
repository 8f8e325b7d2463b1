% Who owns the zebra?   Uses my own list predicates.
member(X,[X|_]).
member(X,[_|T]):-member(X,T).

append([],L,L).
append([H|T],L,[H|R]):-append(T,L,R).

right_of(A,B,[B,A|_]).
right_of(A,B,[_|T]):-right_of(A,B,T).
nextto(A,B,L):-right_of(A,B,L);right_of(B,A,L).

length([],0).
length([_|T],N):-length(T,M),N is M+1.

print([]).
print([H|T]):-write('  '),write(H),nl,print(T).

houses(Hs):-
  Hs=[h(_,norwegian,_,_,_),_,h(_,_,_,milk,_),_,_],
  member(h(red,english,_,_,_),Hs),
  member(h(_,spanish,dog,_,_),Hs),
  member(h(green,_,_,coffee,_),Hs),
  member(h(_,ukrainian,_,tea,_),Hs),
  right_of(h(green,_,_,_,_),h(ivory,_,_,_,_),Hs),
  member(h(_,_,snails,_,'Old Gold'),Hs),
  member(h(yellow,_,_,_,kools),Hs),
  nextto(h(_,_,_,_,chesterfield),h(_,_,fox,_,_),Hs),
  nextto(h(_,_,_,_,kools),h(_,_,horse,_,_),Hs),
  member(h(_,_,_,orange_juice,lucky_strike),Hs),
  member(h(_,japanese,_,_,parliament),Hs),
  nextto(h(_,norwegian,_,_,_),h(blue,_,_,_,_),Hs),
  member(h(_,_,zebra,_,_),Hs),member(h(_,_,_,water,_),Hs).

main:-houses(Hs),print(Hs),member(h(_,Who,zebra,_,_),Hs),write(Who),write(' owns the zebra'),nl,
  length(Hs,N),write(N),nl,last(Hs,L),write(L),nl,append(Front,[_],Hs),reverse(Front,[F|_]),write(F),nl.
