:- module(dates, [days_between/3]).

helper(dates_module).

leap(Y) :- Y mod 4 =:= 0, (Y mod 100 =\= 0 ; Y mod 400 =:= 0), !.
day_number(date(Y,M,D), N) :-
    ( leap(Y) -> Feb = 29 ; Feb = 28 ),
    Before is M - 1, length(Months, Before), append(Months, _, [31,Feb,31,30,31,30,31,31,30,31,30,31]),
    sumlist(Months, S), N is S + D.
days_between(A, B, N) :- day_number(A, X), day_number(B, Y), N is Y - X.
