% medical diagnosis project
% start with ?- go.
go :- write('What is the patient''s name? '), read(Patient), get_char(_), nl,
      hypothesis(Disease),
      write_list([Patient,', you probably have ',Disease,'.']),nl,
      undo.

hypothesis(measles) :- verify(fever), verify(cough), verify(rash), !.
hypothesis(flu)     :- verify(fever), verify(headache), verify(body_ache), !.
hypothesis(cold)    :- verify(sneezing), !.
hypothesis(unknown).

:- dynamic yes/1,no/1.

ask(Question) :-
    write('Does the patient have '), write(Question), write(' (y/n)? '),
    get(C), skip(10), put(C), nl,
    ( (C == 121 ; C =:= "Y")
      ->
       assert(yes(Question)) ;
       assert(no(Question)), fail).

verify(S) :- (yes(S) -> true ; (no(S) -> fail ; ask(S))).

undo :- retract(yes(_)),fail.
undo :- retract(no(_)),fail.
undo.

write_list([]).
write_list([H|T]) :- write(H), write_list(T).

main :- go, go, listing(yes/1).
