% copy_term/4 and current_functor/2, and a program whose own predicates have names that the library has too.
:- include('../cases').
:- dynamic csv/3.

print_term(Term, mine(Term)).
rb_new(mine).
syntax_error(mine) --> [].

holds(inner(1, 2)).

case(copy_term([X], f(X, _), _, _)).
case(copy_term(X-a, f(X, Y, g(X, Y)), _, _)).
case(( freeze(X, fail), copy_term([X], f(X), [New], _), \+ New = 1, copy_term_nat([X], f(X), [1], _), del_attrs(X),
       del_attrs(New) )).
case(once(current_functor(holds, _))).
case(once(current_functor(inner, 2))).
case(( atom_concat(no_such, '_name', Name), current_functor(Name, _) )).
case(print_term(a, _)).
case(rb_new(_)).
case(phrase(syntax_error(_), [])).
case(( assertz(csv(1, 2, 3)), csv(_, _, _) )).
case(( assertz(rb_size(big, 1)), rb_size(_, _) )).
