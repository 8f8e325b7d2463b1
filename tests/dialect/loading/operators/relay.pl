:- module(relay, []).
:- reexport(logic, [op(700, xfx, ===>)]).
