% Innermost term rewriting with a table of rules: insertion sort and Fibonacci numbers over Peano numerals.
% Answer: 87

main :-
    (   between(1, 280, _), run(_), fail
    ;   run(Result), write(Result), nl
    ).

run(N) :- normal(total(sorted(fibs(s(s(s(s(s(s(s(s(z))))))))))), Numeral), value(Numeral, N).

normal(Term, Term) :- atomic(Term), !.
normal(Term, Normal) :-
    functor(Term, Name, Arity), functor(Inner, Name, Arity),
    normal_arguments(Arity, Term, Inner),
    ( rule(Inner, Next) -> normal(Next, Normal) ; Normal = Inner ).

normal_arguments(0, _, _) :- !.
normal_arguments(I, Term, Inner) :-
    arg(I, Term, A), arg(I, Inner, B), normal(A, B), J is I - 1, normal_arguments(J, Term, Inner).

rule(add(z, Y), Y).
rule(add(s(X), Y), s(add(X, Y))).
rule(fib(z), s(z)).
rule(fib(s(z)), s(z)).
rule(fib(s(s(N))), add(fib(s(N)), fib(N))).
rule(fibs(z), nil).
rule(fibs(s(N)), cons(fib(s(N)), fibs(N))).
rule(at_most(z, _), yes).
rule(at_most(s(_), z), no).
rule(at_most(s(X), s(Y)), at_most(X, Y)).
rule(sorted(nil), nil).
rule(sorted(cons(X, Xs)), insert(X, sorted(Xs))).
rule(insert(X, nil), cons(X, nil)).
rule(insert(X, cons(Y, Ys)), place(at_most(X, Y), X, Y, Ys)).
rule(place(yes, X, Y, Ys), cons(X, cons(Y, Ys))).
rule(place(no, X, Y, Ys), cons(Y, insert(X, Ys))).
rule(total(nil), z).
rule(total(cons(X, Xs)), add(X, total(Xs))).

value(z, 0).
value(s(X), N) :- value(X, M), N is M + 1.
