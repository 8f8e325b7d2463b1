% Exact roots of integers of any size.

:- module(integer_roots, [nth_integer_root_and_remainder/4]).

%!  nth_integer_root_and_remainder(+N, +Integer, -Root, -Remainder) is det.
%   Root is the Nth root of Integer, rounded towards zero, and Root^N + Remainder is Integer.

nth_integer_root_and_remainder(N, Integer, Root, Remainder) :-
    must_be(positive_integer, N),
    must_be(integer, Integer),
    (   Integer =:= 0
    ->  Root = 0
    ;   Integer < 0,
        N mod 2 =:= 0
    ->  throw(error(evaluation_error(undefined), _))
    ;   Size is abs(Integer),
        TooBig is 1 << (msb(Size) // N + 1),
        newton(TooBig, N, Size, Positive),
        Root is sign(Integer) * Positive
    ),
    Remainder is Integer - Root ^ N.

% From above, Newton's method falls steadily until it reaches the root.
newton(Guess, N, Power, Root) :-
    Next is ((N - 1) * Guess + Power // Guess ^ (N - 1)) // N,
    ( Next < Guess -> newton(Next, N, Power, Root) ; Root = Guess ).
