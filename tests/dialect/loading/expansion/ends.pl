:- module(ends, []).
:- include(middle).
count(1).
count(2).
