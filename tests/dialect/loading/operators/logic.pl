:- module(logic, [rule/1, private/1, read_back/1, op(700, xfx, ===>), op(200, xfy, [and, or]), op(100, fy, neg)]).
:- op(200, xfy, -).
:- op(700, xfx, secretly).
:- op(700, xfx, user:openly).
:- op(0, xfx, likes).

rule(a and b ===> neg c).
private([10 - 3 - 2, a secretly b, a knows b]).

:- term_to_atom(Term, 'x secretly y'), assertz(read_back(Term)).
