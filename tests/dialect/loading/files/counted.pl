:- module(counted, []).
:- assertz(user:loads).
