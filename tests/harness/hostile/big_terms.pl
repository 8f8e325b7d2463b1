% Long, deep, wide, shared and cyclic terms, and a use of each built-in that walks a term.

:- dynamic kept/1.

%!  shape(?Name, +Size, ?Leaf, -Term) is nondet.
shape(list, Size, Leaf, List) :- nest(Size, T^[1|T], [Leaf], List).
shape(variables, Size, Leaf, [Leaf|List]) :- length(List, Size).
shape(left, Size, Leaf, Term) :- nest(Size, T^(T + 1), Leaf, Term).
shape(right, Size, Leaf, Term) :- nest(Size, T^(1 - T), Leaf, Term).
shape(middle, Size, Leaf, Term) :- nest(Size, T^f(a, [T], b), Leaf, Term).
shape(conjunction, Size, Leaf, Term) :- nest(Size, T^(T, true), nonvar(f(Leaf)), Term).
shape(wide, Size, Leaf, Term) :- shape(list, Size, Leaf, List), Term =.. [f|List].
shape(shared, _, Leaf, Term) :- nest(200, T^(T + T), Leaf, Term).
shape(cyclic, _, Leaf, Term) :- Term = f(Term, Leaf, Term).
shape(cyclic_list, Size, Leaf, List) :- nest(Size, T^[1|T], [Leaf|List], List).

nest(0, _, Term, Term) :- !.
nest(N, Layer, Inner, Term) :-
    copy_term(Layer, Inner^Outer),
    M is N - 1,
    nest(M, Layer, Outer, Term).

%!  walks(?Name, +Term, -Leaf, +Twin) is nondet.
%   Must succeed. Twin is a separate term of the same shape, and Leaf is the unbound variable deep in Term.
walks(unify, T, _, U) :- T = U, T == U.
walks(differ, T, _, U) :- f(T, a) \= f(U, b).
walks(occurs_check, T, X, U) :- \+ unify_with_occurs_check(X, T), unify_with_occurs_check(T, U).
walks(unifiable, T, _, U) :- unifiable(T, U, [_|_]), \+ ?=(T, U).
walks(subsumes_term, T, X, U) :- X = a, subsumes_term(U, T), \+ subsumes_term(T, U).
walks(variant, T, X, U) :- T =@= U, X = a, T \=@= U.
walks(compare, T, X, U) :- X = a, compare(>, T, U), U @< T, T \== U.
walks(ground, T, _, _) :- \+ ground(T), nonground(T, V), var(V).
walks(cycles, T, _, _) :- ( cyclic_term(T) -> \+ acyclic_term(T) ; acyclic_term(T) ).
walks(copy_term, T, _, _) :- copy_term(T, C), copy_term_nat(C, D), copy_term(D, E, []), duplicate_term(E, F), F =@= T.
walks(term_variables, T, X, _) :- term_variables(T, [V|_]), V == X, term_singletons(T, _).
walks(attributes, T, X, _) :- put_attr(X, test, T), term_attvars(T, [V]), V == X, copy_term(T, C), C =@= T.
walks(dif, T, X, U) :- dif(f(X, T), f(a, T)), freeze(X, U = U), \+ X = a.
walks(numbervars, T, _, _) :- numbervars(T, 0, End), End > 0, ground(T).
walks(hash, T, X, U) :- variant_hash(T, H), variant_hash(U, H), X = a, term_hash(T, _).
walks(univ, T, _, _) :- T =.. Parts, C =.. Parts, C == T, functor(T, N, A), functor(_, N, A), arg(A, T, _).
walks(length, T, _, _) :- ( is_list(T) -> length(T, _) ; refused(length(T, _)) ).
walks(sort, T, _, U) :- sort([T, U, T], [_, _]), msort([T, U], _), keysort([T-1, U-2], _), sort(0, @>=, [T, U], _).
walks(sort_itself, T, _, _) :- ( is_list(T) -> msort(T, _), sort(T, _) ; refused(sort(T, _)) ).
walks(findall, T, _, _) :- findall(T, true, [C]), C =@= T.
walks(bagof, T, _, U) :- bagof(N, member(N-_, [1-T, 2-U]), _), setof(T, true, [_]).
walks(throw, T, _, _) :- catch(throw(ball(T)), ball(C), true), C =@= T.
walks(globals, T, _, _) :- nb_setval(big, T), b_getval(big, C), nb_delete(big), C =@= T.
walks(setarg, T, _, _) :- Box = box(_), nb_setarg(1, Box, T), Box =@= box(T).
walks(collect, T, _, U) :- garbage_collect, T =@= U.
walks(assert, T, _, _) :- unless_infinite(T, ( assertz(kept(T)), kept(C), retract(kept(D)), C =@= T, D =@= T )).
walks(record, T, _, _) :- unless_infinite(T, ( recordz(big, T, Ref), recorded(big, C), erase(Ref), C =@= T )).
walks(write_and_read, T, _, _) :- unless_infinite(T, ( term_string(T, Text), term_string(C, Text), C =@= T )).
walks(print, T, _, _) :- ends(with_output_to(string(_), ( print(T), write_canonical(T), format('~w', [T]) ))).
walks(portray_clause, T, _, _) :- ends(with_output_to(string(_), portray_clause(T))).
walks(evaluate, T, X, _) :- X = 1, ends(_ is T), ends(T < 0).
walks(call, T, _, _) :- ends(T).
walks(text, T, X, _) :- X = 1, ends(atom_codes(_, T)), ends(atomic_list_concat(T, _)), ends(string_length(T, _)).

refused(Goal) :- catch(( Goal, fail ), error(_, _), true).

ends(Goal) :- catch(ignore(Goal), error(_, _), true).

% A cyclic term may be refused, and so may one whose shared parts would not fit in memory if they were spelled out.
unless_infinite(Term, Goal) :-
    (   ( cyclic_term(Term) ; Term = Left + Right, same_term(Left, Right) )
    ->  ends(Goal)
    ;   call(Goal)
    ).

%!  failure(+Size, -Shape, -Walk) is nondet.
%   The use of a built-in that is named Walk fails or raises an error on a term of this Shape.
failure(Size, Shape, Walk) :-
    shape(Shape, Size, Leaf, Term),
    once(shape(Shape, Size, _, Twin)),
    clause(walks(Walk, _, _, _), _),
    \+ catch(walks(Walk, Term, Leaf, Twin), _, fail).
