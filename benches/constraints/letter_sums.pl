% DONALD + GERALD = ROBERT, labelled in an order that leaves much to search.
% Answer: [[3,0,9,1,7,2,6,4,8,5]]

:- use_module(library(clpfd)).

main :-
    Letters = [B,T,E,G,R,O,N,A,L,D],
    Letters ins 0..9,
    all_different(Letters),
    D #\= 0, G #\= 0,
    100000*D + 10000*O + 1000*N + 100*A + 10*L + D + 100000*G + 10000*E + 1000*R + 100*A + 10*L + D
        #= 100000*R + 10000*O + 1000*B + 100*E + 10*R + T,
    findall(Letters, label(Letters), Solutions),
    write(Solutions), nl.
