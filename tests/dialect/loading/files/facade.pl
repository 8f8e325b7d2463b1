:- module(facade, [sides/2]).
:- reexport(shapes, [area/2]).
sides(square, 4).
