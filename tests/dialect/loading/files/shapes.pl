:- module(shapes, [area/2, which/1, qualified/1, falls_back/1, library_last/1, remember/1, chars/1, op(700, xfx, has)]).
:- use_module(library(lists)).
:- meta_predicate which(0), name_of(:, -).
:- dynamic made/1.
:- set_prolog_flag(double_quotes, chars).

area(square(Side), Area) :- Area is Side * Side.
secret(42).
helper(shapes).
which(Goal) :- call(Goal).
qualified(Term) :- name_of(thing, Term).
name_of(Term, Term).
falls_back(X) :- hook(X).
library_last(X) :- last([a, b], X).
remember(X) :- assertz(made(X)).
chars("ab").
