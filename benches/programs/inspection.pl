% Taking terms apart with functor/3, arg/3 and =../2: substitution, counting, copying and a unifier.
% Answer: 216-216

main :-
    tree(6, Tree),
    (   between(1, 1300, _), run(Tree, _), fail
    ;   run(Tree, Result), write(Result), nl
    ).

run(Tree, Before-After) :-
    occurrences(Tree, leaf, 0, Before),
    replace(Tree, leaf, hole(_), Pattern), copy_term(Pattern, Copy),
    replace(Tree, leaf, hole(seed), Instance), match(Copy, Instance),
    occurrences(Copy, seed, 0, After).

tree(0, leaf) :- !.
tree(N, Tree) :-
    M is N - 1, tree(M, Sub),
    ( N mod 2 =:= 0 -> Tree = f(Sub, N, Sub) ; Tree = g(Sub, Sub, [a, Sub]) ).

occurrences(Term, Part, N0, N) :- Term == Part, !, N is N0 + 1.
occurrences(Term, Part, N0, N) :- compound(Term), !, functor(Term, _, Arity), in_arguments(Arity, Term, Part, N0, N).
occurrences(_, _, N, N).

in_arguments(0, _, _, N, N) :- !.
in_arguments(I, Term, Part, N0, N) :-
    arg(I, Term, A), occurrences(A, Part, N0, N1), J is I - 1, in_arguments(J, Term, Part, N1, N).

replace(Old, Old, New, New) :- !.
replace(Term, Old, New, Result) :- Term =.. [Name|As], replace_all(As, Old, New, Bs), Result =.. [Name|Bs].

replace_all([], _, _, []).
replace_all([A|As], Old, New, [B|Bs]) :- replace(A, Old, New, B), replace_all(As, Old, New, Bs).

match(A, B) :- ( var(A) ; var(B) ), !, A = B.
match(A, B) :- functor(A, Name, Arity), functor(B, Name, Arity), match_arguments(Arity, A, B).

match_arguments(0, _, _) :- !.
match_arguments(I, A, B) :- arg(I, A, X), arg(I, B, Y), match(X, Y), J is I - 1, match_arguments(J, A, B).
