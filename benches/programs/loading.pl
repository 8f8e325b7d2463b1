% Loading a large file of facts and rules, which the program first writes.
% Answer: 10000-4745500

main :-
    tmp_file(loading, File),
    setup_call_cleanup(open(File, write, Out), generate(Out), close(Out)),
    consult(File), delete_file(File),
    findall(Price, offer(_, Price), Prices), length(Prices, N), sum_list(Prices, Total), write(N-Total), nl.

generate(Out) :-
    forall(( between(1, 40000, N), Price is N * 37 mod 1000 ),
           format(Out, 'part(~d, \'Part no. ~d\', price(~d), [steel, size(2.5), bin_~d]).~n', [N, N, Price, Price])),
    forall(between(1, 10000, N),
           format(Out, 'offer(~d, Net) :- part(~d, _, price(P), [_|_]), ( P > 500 -> Net is P - 50 ; Net = P ).~n',
                  [N, N])).
