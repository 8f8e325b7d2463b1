% ../letter_sums.pl, for GNU Prolog's solver.

main :-
    Letters = [B,T,E,G,R,O,N,A,L,D],
    fd_domain(Letters, 0, 9),
    fd_all_different(Letters),
    D #\= 0, G #\= 0,
    100000*D + 10000*O + 1000*N + 100*A + 10*L + D + 100000*G + 10000*E + 1000*R + 100*A + 10*L + D
        #= 100000*R + 10000*O + 1000*B + 100*E + 10*R + T,
    findall(Letters, fd_labeling(Letters), Solutions),
    write(Solutions), nl.
