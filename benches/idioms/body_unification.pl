% 500 clauses told apart only by a leading S0 = [Word|S] in the body.
% Answer: 1000

main :- forall(between(2, 338, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(tables,Cs) :- findall(C,(between(1,500,I),atom_concat(w,I,W),dcg_translate_rule((noun(n(W)) --> [W]),C)),Cs).
tables.
nouns([T|Ts]) --> noun(T), !, nouns(Ts).
nouns([]) --> [].
:- dynamic text/1.
:- findall(W,(between(1,1000,I),J is I*7 mod 500+1,atom_concat(w,J,W)),L), assertz(text(L)).
run(N) :- text(L), phrase(nouns(Ts),L), length(Ts,N).
