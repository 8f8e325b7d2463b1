% A predicate is called after each clause that is added, so its code is made again and again, ever longer.
% Answer: 500
% Memory: 30 MB
main :-
    setup_call_cleanup(open('growing.pl', write, Out),
                       forall(between(1, 500, I), format(Out, "p(~d).~n:- p(~d).~n", [I, I])),
                       close(Out)),
    consult(growing),
    aggregate_all(count, p(_), Count),
    print(Count), nl.
