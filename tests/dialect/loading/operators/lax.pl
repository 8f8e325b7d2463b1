:- module(lax, [try/0]).
:- set_prolog_flag(unknown, fail).
try :- nowhere.
