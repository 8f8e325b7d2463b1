% propositional logic: truth tables, CNF and resolution
:- op(400, fy, ~).
:- op(500, xfy, &).
:- op(600, xfy, v).
:- op(650, xfy, =>).
:- op(700, xfy, <=>).

val(A,Env,V) :- atom(A), member(A=V,Env).
val(~A,E,V) :- val(A,E,X), V is 1-X.
val(A&B,E,V) :- val(A,E,X), val(B,E,Y), V is X/\Y.
val(A v B,E,V) :- val(A,E,X), val(B,E,Y), V is X\/Y.
val(A=>B,E,V) :- val(~A v B,E,V).
val(A<=>B,E,V) :- val(A,E,X), val(B,E,Y), V is 1 - (X xor Y).

atoms(F,As) :- setof(A,(sub_term(A,F),atom(A)),As).
assign([],[]).
assign([A|As],[A=V|E]) :- (V=0;V=1), assign(As,E).
truth_table(F) :- atoms(F,As), write(As), put(9), write(F), nl,
    assign(As,E), val(F,E,V), findall(X,member(_=X,E),Xs), write(Xs), put_char('\t'), write(V), nl, fail.
truth_table(_).

rw(A<=>B,(A=>B)&(B=>A)).  rw(A=>B,~A v B).  rw(~ ~A,A).
rw(~(A&B),~A v ~B).  rw(~(A v B),~A& ~B).
rw(A v B&C,(A v B)&(A v C)).  rw(A&B v C,(A v C)&(B v C)).
rw(F,G) :- F =.. [Op|As], select(A,As,B,Bs), rw(A,B), G =.. [Op|Bs].
cnf(F,C) :- rw(F,G), !, cnf(G,C).
cnf(F,F).
clauses(A&B,Cs) :- !, clauses(A,X), clauses(B,Y), ord_union(X,Y,Cs).
clauses(D,[C]) :- lits(D,L,[]), list_to_ord_set(L,C).
lits(A v B) --> !, lits(A), lits(B).
lits(L) --> [L].

refute(Cs) :- memberchk([],Cs), !.
refute(Cs) :- member(A,Cs), member(B,Cs), select(P,A,A1), select(~P,B,B1), ord_union(A1,B1,R), \+ member(R,Cs), !,
    format("  ~p + ~p gives ~p~n",[A,B,R]), refute([R|Cs]).

main :- truth_table(~(p&q) <=> ~p v ~q),
    forall(member(F,[(p=>q)&(q=>r)=>(p=>r), (p=>q)=>(q=>p)]),
      ( cnf(~F,C), writeq(C), nl, clauses(C,Cs), (refute(Cs) -> writeln(valid:F) ; writeln(invalid:F)) )),
    listing(val), forall(current_op(P,T,v), writeln(P-T)).
