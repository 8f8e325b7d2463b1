:- ensure_loaded(books).
:- use_module(dates, [days_between/3]).
:- dynamic loan/3.

lend(B, Who, Date) :- book(B,_,_), \+ loan(B,_,_), assertz(loan(B,Who,Date)).

report(Today) :-
    format("~w~t~12|~w~t~30|~t~w~10+~t~w~8+~n", [title,author,price,days]),
    format("~`-t~48|~n"),
    forall(book(B,A,P),
           ( ( loan(B,_,D) -> days_between(D,Today,N) ; N = (-) ),
             format("~w~t~12|~w~t~30|~t~2f~10+~t~w~8+~n", [B,A,P,N]) )).
