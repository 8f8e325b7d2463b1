% Noughts and crosses against a minimax player

win(B,P) :- member([I,J,K],[[1,2,3],[4,5,6],[7,8,9],[1,4,7],[2,5,8],[3,6,9],[1,5,9],[3,5,7]]),
            nth1(I,B,P), nth1(J,B,P), nth1(K,B,P), !.
other(x,o). other(o,x).
replace([_|T],1,X,[X|T]).
replace([H|T],N,X,[H|R]) :- N > 1, M is N-1, replace(T,M,X,R).
move(B,P,N,B2) :- nth1(N,B,' '), replace(B,N,P,B2).

value(B,P,-1) :- other(P,Q), win(B,Q), !.
value(B,_,0) :- \+ member(' ',B), !.
value(B,P,V) :- best(B,P,_,V).
best(B,P,Move,V) :- other(P,Q),
    findall(W-N, (move(B,P,N,B2), value(B2,Q,U), W is -U), Scored), max_member(V-Move,Scored).

show([]).
show([A,B,C|T]) :- format(' ~w | ~w | ~w~n',[A,B,C]), (T \= [] -> write('---+---+---\n') ; true), show(T).

play(B,_) :- member(P,[x,o]), win(B,P), !, format('~a wins!~n',P).
play(B,_) :- \+ memberchk(' ',B), !, writeln('Draw.').
play(B,x) :- write('Your move: '), flush_output, read_term(N,[]), nl,
    ( integer(N), move(B,x,N,B2) -> play(B2,o) ; N == end_of_file -> true ; writeln('Illegal move.'), play(B,x) ).
play(B,o) :- best(B,o,N,_), move(B,o,N,B2), show(B2), play(B2,x).

main :- play([x,' ',' ',' ',o,' ',' ',' ',' '],x).
