% Writes one clause with 10k goals and 10k variables, consults it and runs it.
% Answer: 10000
% Memory: 100 MB

inc(A, B) :- B is A+1.
emit(S) :- between(1, 10000, I), H is I-1,
    write(S, ',\n inc(V'), write(S, H), write(S, ', V'), write(S, I), write(S, ')'), fail.
emit(_).
main :- open('long_tmp.pl', write, S), write(S, 'chain(V0, V10000) :- true'), emit(S), write(S, '.'), nl(S), close(S),
    consult('long_tmp.pl'), call(chain, 0, N), write(N), nl.
