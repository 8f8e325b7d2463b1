% ELIZA, with a sentence reader in the old textbook style

read_sent(Ws) :- get0(C), words(C,Ws).
words(-1,[bye]) :- !.
words(10,[]) :- !.
words(C,[W|Ws]) :- letter(C,L), !, get0(C1), rest(C1,Cs,C2), name(W,[L|Cs]), words(C2,Ws).
words(_,Ws) :- get0(C), words(C,Ws).
rest(C,[L|Cs],End) :- letter(C,L), !, get0(C1), rest(C1,Cs,End).
rest(C,[],C).
letter(C,C) :- C >= 0'a, C =< 0'z.
letter(C,L) :- C >= 65, C =< 90, L is C+32.
letter(C,C) :- C >= 48, C =< 57.
letter(39,39).

pattern([i,am,A,years,old],[in,10,years,you,will,be,B]) :- integer(A), B is A+10.
pattern([i,am,s(X)],['How',long,have,you,been,s(X),?]).
pattern([s(_),my,W,s(_)],['Tell',me,more,about,your,W]) :- member(W,[mother,father]).
pattern([s(_)],['Please',go,on,'.']).

match([],[]).
match([P|Ps],Ws) :- nonvar(P), P = s(Seg), !, append(Seg,Rest,Ws), match(Ps,Rest).
match([W|Ps],[W|Ws]) :- match(Ps,Ws).

swap(my,your) :- !.  swap(me,you) :- !.  swap(W,W).
say([]) :- nl.
say([s(X)|T]) :- !, maplist(swap,X,Y), append(Y,T,L), say(L).
say([H|T]) :- write(H), put(32), say(T).

eliza :- read_sent(In), writeq(In), nl,
    ( In = [bye|_] -> display('Goodbye.'), nl
    ; clause(pattern(P,R),Body), match(P,In), Body, !, say(R), eliza ).

main :- eliza, readln(Rest), writeq(Rest), nl.
