% Reading terms from a text.
% Answer: 2000

main :- forall(between(2, 114, _), once(run(_))), run(Answer), print(Answer), nl.

:- dynamic text/1.
:- with_output_to(string(T),forall(between(1,2000,I),format("rule(~w, if(a(X, 'B c') , [1,2.5,Y|X]), Y + 3).~n",[I]))), assertz(text(T)).
rd(S,N0,N) :- read_term(S,T,[]), ( T == end_of_file -> N=N0 ; N1 is N0+1, rd(S,N1,N) ).
run(N) :- text(T), open_string(T,S), rd(S,0,N), close(S).
