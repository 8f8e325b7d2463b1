% Missionaries and cannibals (breadth first) and the farmer (depth first)

start([3,3,left]).  goal([0,0,right]).
boat(1,0). boat(2,0). boat(0,1). boat(0,2). boat(1,1).
safe(M,C) :- M>=0, C>=0, M=<3, C=<3, (M>=C;M=0), M2 is 3-M, C2 is 3-C, (M2>=C2;M2=0), !.
move([M,C,left],[M1,C1,right]) :- boat(X,Y), M1 is M-X, C1 is C-Y, safe(M1,C1).
move([M,C,right],[M1,C1,left]) :- boat(X,Y), M1 is M+X, C1 is C+Y, safe(M1,C1).

bfs([[S|P]|_],[S|P]) :- goal(S).
bfs([[S|P]|Ps],Sol) :-
    ( bagof([N,S|P],(move(S,N),\+member(N,[S|P])),New) -> append(Ps,New,Q) ; Q = Ps ),
    bfs(Q,Sol).

opp(e,w). opp(w,e).
cross(state(X,X,G,C),state(Y,Y,G,C),wolf) :- opp(X,Y).
cross(state(X,W,X,C),state(Y,W,Y,C),goat) :- opp(X,Y).
cross(state(X,W,G,X),state(Y,W,G,Y),cabbage) :- opp(X,Y).
cross(state(X,W,G,C),state(Y,W,G,C),nothing) :- opp(X,Y).
unsafe(state(X,Y,Y,_)) :- opp(X,Y).
unsafe(state(X,_,Y,Y)) :- opp(X,Y).
path(G,G,_,[]).
path(S,G,Been,[What|R]) :- cross(S,N,What), not(unsafe(N)), not(member(N,Been)), path(N,G,[N|Been],R).

draw([M,C,Side]) :- M2 is 3-M, C2 is 3-C, (Side = left -> B = '\\_/    ' ; B = '    \\_/'),
    writef('%r%r', ['M',M,'C',C]), Gap is 7-M-C, tab(Gap), writef('|%w| %r%r\n', [B,'M',M2,'C',C2]).

main :- start(S), bfs([[S]],R), !, reverse(R,P), checklist(draw,P),
    forall(path(state(w,w,w,w),state(e,e,e,e),[state(w,w,w,w)],Plan), writef("take %w\n",[Plan])).
