% A small expert system shell with if-then rules and how explanations

:- op(800, fx, if).
:- op(700, xfx, then).
:- op(300, xfy, or).
:- op(200, xfy, and).
:- op(100, xfx, [has, gives, eats, isa]).
:- op(800, xfx, <=).
:- dynamic known/2.

if A has hair or A gives milk then A isa mammal.
if A has feathers then A isa bird.
if A isa mammal and (A eats meat or A has claws and A has 'pointed teeth') then A isa carnivore.
if A isa carnivore and A has 'dark spots' then A isa cheetah.
if A isa carnivore and A has stripes then A isa tiger.

askable(_ has _). askable(_ gives _). askable(_ eats _).

true(P, P <= told) :- askable(P), ask(P).
true(P, P <= Proof) :- if Cond then P, true(Cond, Proof).
true(P and Q, A and B) :- true(P, A), true(Q, B).
true(P or Q, Proof) :- true(P, Proof) ; true(Q, Proof).

ask(Q) :- known(Q, Answer), !, Answer == yes.
ask(Q) :-
    repeat,
    write('Is it true: '), write(Q), write('? '),
    read(Answer), nl,
    ( member(Answer, [yes,no]) -> ! ; write('Please answer yes or no.'), nl, fail ),
    asserta(known(Q, Answer)),
    Answer = yes.

how(P <= told, In) :- !, tab(In), writeq(P), write(' was told'), nl.
how(P <= Proof, In) :- !, tab(In), print(P), write(' because'), nl, In2 is In+3, how(Proof, In2).
how(A and B, In) :- how(A, In), how(B, In).

main :-
    retractall(known(_,_)),
    member(Kind, [bird, cheetah, tiger]),
    true(rex isa Kind, Proof), !,
    how(Proof, 0),
    write(Proof), nl, write_canonical(Proof), nl,
    listing(known),
    forall(if C then rex isa R, (writeq(if C then R), nl)).
