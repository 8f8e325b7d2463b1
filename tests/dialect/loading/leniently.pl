# A title on the first line
% What SWI-Prolog loads although a textbook would not write it.

:- module(exercise).
:- include('../cases').

article --> [the].
swap, article --> [a].
again(Body), Body --> [].
both, [x], article --> [y].

case(phrase(swap, [a, cat], _)).
case(phrase(again([z]), [cat], _)).
case(phrase(both, [y], _)).
