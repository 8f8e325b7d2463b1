% What library(clpz) has beside library(clpfd): `#X` marks a variable as an integer.

:- module(clpz, [op(150, fx, #)]).
