% symbolic differentiation and simplification

d(X,X,1) :- !.
d(C,_,0) :- atomic(C).
d(-U,X,-A) :- d(U,X,A).
d(U+V,X,A+B) :- d(U,X,A), d(V,X,B).
d(U-V,X,A-B) :- d(U,X,A), d(V,X,B).
d(U*V,X,A*V+U*B) :- d(U,X,A), d(V,X,B).
d(U/V,X,(A*V-U*B)/V^2) :- d(U,X,A), d(V,X,B).
d(U^N,X,N*U^M*A) :- number(N), M is N-1, d(U,X,A).
d(sin(U),X,cos(U)*A) :- d(U,X,A).
d(cos(U),X,-(sin(U))*A) :- d(U,X,A).
d(log(U),X,A/U) :- d(U,X,A).

simp(E,E) :- atomic(E), !.
simp(E,S) :- E =.. [Op|As], maplist(simp,As,Ss), E1 =.. [Op|Ss], (rule(E1,S) -> true ; S = E1).
rule(X+0,X). rule(0+X,X). rule(X-0,X). rule(0-X,-X). rule(_*0,0). rule(0*_,0). rule(X*1,X). rule(1*X,X).
rule(X^1,X). rule(-(-(X)),X).
rule(E,V) :- E =.. [_,A,B], number(A), number(B), V is E.

subst(X,V,X,V) :- !.
subst(_,_,T,T) :- atomic(T), !.
subst(X,V,T,T1) :- functor(T,F,N), functor(T1,F,N), args(N,X,V,T,T1).
args(0,_,_,_,_) :- !.
args(N,X,V,T,T1) :- arg(N,T,A), subst(X,V,A,B), arg(N,T1,B), M is N-1, args(M,X,V,T,T1).

main :- member(E,[3*x^2+2*x-7, x^(-1), (x+1)/(x-1), cos(2*x)*x, -x, log(x^0.5), 1-(2-x), -(-x), - 3*x, -(3)*x]),
    d(E,x,D), simp(D,S), subst(x,2,S,At), V is At,
    write(E), write('  =>  '), write(D), write('  =  '), print(S), format("  at 2: ~w (~4f)~n",[V,V]), fail.
main.
