% A tokenizer, parser and interpreter for a tiny imperative language
:- set_prolog_flag(double_quotes, codes).

tokens(Ts) --> [C], { code_type(C,space) }, !, tokens(Ts).
tokens([T|Ts]) --> token(T), !, tokens(Ts).
tokens([]) --> [].
token(num(N)) --> digit(D), digits(Ds), { number_codes(N,[D|Ds]) }.
token(T) --> [C], { code_type(C,alpha) }, alnums(Cs), { atom_codes(A,[C|Cs]), (keyword(A) -> T = A ; T = id(A)) }.
token(:=) --> ":=".
token(T) --> [C], { member(C,"+-*/()<;{}"), char_code(T,C) }.
digit(D) --> [D], { "0" =< D, D =< "9" }.
digits([D|T]) --> digit(D), !, digits(T).
digits([]) --> "".
alnums([C|T]) --> [C], { code_type(C,alnum) }, !, alnums(T).
alnums([]) --> [].
keyword(while). keyword(print).

block([S|Ss]) --> stmt(S), ( [;] -> block(Ss) | { Ss = [] } ).
stmt(X := E) --> [id(X), :=], expr(E).
stmt(print(E)) --> [print], expr(E).
stmt(while(A<B,Body)) --> [while], expr(A), [<], expr(B), ['{'], block(Body), ['}'].
expr(E) --> term(T), more([+,-],term,T,E).
term(E) --> factor(F), more([*,/],factor,F,E).
more(Ops,Sub,L,E) --> [Op], { memberchk(Op,Ops) }, !, call(Sub,R), { T =.. [Op,L,R] }, more(Ops,Sub,T,E).
more(_,_,E,E) --> [].
factor(N) --> [num(N)].
factor(X) --> [id(X)].
factor(E) --> ['('], expr(E), [')'].

eval(N,_,N) :- number(N), !.
eval(X,Env,V) :- atom(X), !, ( memberchk(X-V,Env) -> true ; throw(unbound(X)) ).
eval(E,Env,V) :- E =.. [Op,A,B], eval(A,Env,X), eval(B,Env,Y), G =.. [Op,X,Y], V is G.
exec(X := E,Env,[X-V|Rest]) :- eval(E,Env,V), delete(Env,X-_,Rest).
exec(print(E),Env,Env) :- eval(E,Env,V), writeln(V).
exec(while(A<B,Body),E0,E) :- eval(A,E0,X), eval(B,E0,Y),
    ( X < Y -> foldl(exec,Body,E0,E1), exec(while(A<B,Body),E1,E) ; E = E0 ).

run(Text) :- format("~s~n",[Text]), phrase(tokens(Ts),Text), writeq(Ts), nl, phrase(block(P),Ts), !, writeq(P), nl,
    catch((foldl(exec,P,[],Env), print(Env)), Ball, print(Ball)), nl.
run(_) :- writeln('syntax error').

main :- run("i := 1; f := 1; while i < 4 { i := i+1; f := f*i; print f - (i - 1) }"), run("print y/2"), run("x := ;").
