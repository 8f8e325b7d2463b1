% Writes a 100k-clause file, consults it, and looks every clause up.
% Answer: 100000
% Memory: 200 MB

emit(S) :- between(1, 100000, I), J is I mod 1000, writeq(S, road(I, town(J), [J,km])), write(S, '.'), nl(S), fail.
emit(_).
main :- open('big_tmp.pl', write, S), emit(S), close(S), consult('big_tmp.pl'),
    findall(x, (between(1, 100000, I), call(road, I, _, _)), L), length(L, N), write(N), nl.
