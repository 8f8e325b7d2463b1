% Arithmetic functions as predicates with one more argument, as Quintus Prolog had them.

:- module(arithmetic_predicates,
          [ abs/2, sign/2, floor/2, ceiling/2, round/2, sqrt/2, log/2, log10/2, sin/2, cos/2, tan/2, asin/2, acos/2,
            atan/2, pow/3, atan2/3, truncate/2, succ_or_zero/2
          ]).

%!  abs(+X, -Y) is det.
%   Y is abs(X).

abs(X, Y) :-
    Y is abs(X).

%!  sign(+X, -Y) is det.
%   Y is sign(X).

sign(X, Y) :-
    Y is sign(X).

%!  floor(+X, -Y) is det.
%   Y is floor(X).

floor(X, Y) :-
    Y is floor(X).

%!  ceiling(+X, -Y) is det.
%   Y is ceiling(X).

ceiling(X, Y) :-
    Y is ceiling(X).

%!  round(+X, -Y) is det.
%   Y is round(X).

round(X, Y) :-
    Y is round(X).

%!  sqrt(+X, -Y) is det.
%   Y is sqrt(X).

sqrt(X, Y) :-
    Y is sqrt(X).

%!  log(+X, -Y) is det.
%   Y is log(X).

log(X, Y) :-
    Y is log(X).

%!  log10(+X, -Y) is det.
%   Y is log10(X).

log10(X, Y) :-
    Y is log10(X).

%!  sin(+X, -Y) is det.
%   Y is sin(X).

sin(X, Y) :-
    Y is sin(X).

%!  cos(+X, -Y) is det.
%   Y is cos(X).

cos(X, Y) :-
    Y is cos(X).

%!  tan(+X, -Y) is det.
%   Y is tan(X).

tan(X, Y) :-
    Y is tan(X).

%!  asin(+X, -Y) is det.
%   Y is asin(X).

asin(X, Y) :-
    Y is asin(X).

%!  acos(+X, -Y) is det.
%   Y is acos(X).

acos(X, Y) :-
    Y is acos(X).

%!  atan(+X, -Y) is det.
%   Y is atan(X).

atan(X, Y) :-
    Y is atan(X).

%!  pow(+X, +Y, -Z) is det.
%   Z is X ** Y.

pow(X, Y, Z) :-
    Z is X ** Y.

%!  atan2(+Y, +X, -Angle) is det.
%   Angle is atan2(Y, X).

atan2(Y, X, Angle) :-
    Angle is atan2(Y, X).

%!  truncate(+X, -Integer) is det.
%   Integer is X without its fraction.

truncate(X, Integer) :-
    Integer is truncate(X).

%!  succ_or_zero(+N, -Before) is det.
%   Before is N - 1, or 0 if N is 0.

succ_or_zero(N, Before) :-
    (   N == 0
    ->  Before = 0
    ;   succ(Before, N)
    ).
