% Cleanup handlers that are told why, limits inside limits, and goals that wait on a list or stop waiting.
:- dynamic p/1.

main :-
    forall(member(Goal, [true, fail, member(_, [1, 2]), throw(oops)]), told(Goal, true)),
    told(member(_, [1, 2]), throw(later)),
    told(( member(X, [1, 2]), ( X == 2 -> throw(second) ; true ) ), fail),
    told(member(_, [1, 2]), fail),
    show(setup_call_catcher_cleanup(true, true, fail, write(never))),
    show(forall(between(8, 40, N), call_with_inference_limit(inner, N, inference_limit_exceeded))),
    show(forall(between(1, 12, N), catch(( call_with_inference_limit(faulty, N, R), R \== ! ), error(_, _), true))),
    show(( freeze(A, A = [1, 2]), memberchk(2, A) )),
    show(( freeze(B, B = [1, 2]), memberchk(3, [0|B]) )),
    show(( freeze(C, C = [1, 2]), subset([2], C) )),
    show(( dif(f(D, E), f(1, 2)), D = 3, attvar(E) )),
    show(( dif(f(F, G), f(1, 2)), F = 1, attvar(G) )),
    show(( dif(f(H, I), f(1, 2)), dif(I, 5), H = 3, I = 5 )),
    show(( dif(f(_, J), f(1, J)), attvar(J) )),
    show(( assertz(p(1), Clause), erase(Clause), erase(Clause) )),
    show(( recorda(key, 1, Record), erase(Record), ( erase(Record) ; instance(Record, _) ; current_key(key) ) )),
    residue(( freeze(_, true), freeze(K, true), K = 1, garbage_collect )),
    residue(hidden),
    residue(call_residue_vars(hidden, _)),
    freeze(Old, true),
    residue(var(Old)),
    residue(freeze(Old, true)),
    residue(copy_term(Old, _)).

told(Goal, After) :-
    ignore(catch(( setup_call_catcher_cleanup(true, Goal, Why, ( print(Why), nl )), After ), _, true)).

show(Goal) :- ( \+ \+ Goal -> writeln(yes) ; writeln(no) ).

residue(Goal) :- \+ \+ ( call_residue_vars(Goal, Variables), length(Variables, Count), writeln(Count) ).

hidden :- freeze(_, true), garbage_collect.

loop :- loop.
inner :- repeat, call_with_inference_limit(loop, 7, _), fail.
faulty :- one(A), B is A + 1, C is B + 1, D is C + 1, _ is D / 0.
one(1).
