% A lexicon of 2,000 words as grammar rules.
% Answer: 1000

main :- forall(between(2, 18, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(tables,Cs) :- findall(noun(n(W),[W|S],S),(between(1,2000,I),atom_concat(w,I,W)),Cs).
tables.
nouns([T|Ts]) --> noun(T), !, nouns(Ts).
nouns([]) --> [].
:- dynamic text/1.
:- findall(W,(between(1,1000,I),J is I*7 mod 2000+1,atom_concat(w,J,W)),L), assertz(text(L)).
run(N) :- text(L), phrase(nouns(Ts),L), length(Ts,N).
