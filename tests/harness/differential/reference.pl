% A plain meta-interpreter that counts inferences. The program that it runs is dynamic.
%
% A cut succeeds, and throws `cut` when it is backtracked into, so nothing here relies on the machine's own cuts.

% run(+Goal): the count starts from zero, and a search that takes too long is aborted.
run(Goal) :-
    nb_setval(inferences, 0),
    opaque(Goal).

opaque(Goal) :-
    as_body(Goal, Body),
    catch(solve(Body), cut, fail).

as_body(Goal, Body) :-
    (   var(Goal)
    ->  throw(error(instantiation_error, _))
    ;   wrapped(Goal, Body)
    ->  true
    ;   throw(error(type_error(callable, Goal), _))
    ).

wrapped(Goal, Body) :-
    (   var(Goal)
    ->  Body = call(Goal)
    ;   Goal =.. [Name, A, B],
        memberchk(Name, [',', ;, ->, *->])
    ->  wrapped(A, A1),
        wrapped(B, B1),
        Body =.. [Name, A1, B1]
    ;   callable(Goal),
        Body = Goal
    ).

solve(Goal) :-
    (   Goal == true -> true
    ;   Goal == ! -> ( true ; throw(cut) )
    ;   Goal = (A, B) -> solve(A), solve(B)
    ;   Goal = (If -> Then ; Else) -> ( opaque(If) -> solve(Then) ; solve(Else) )
    ;   Goal = (If *-> Then ; Else) -> ( opaque(If) *-> solve(Then) ; solve(Else) )
    ;   Goal = (A ; B) -> ( solve(A) ; solve(B) )
    ;   Goal = (If -> Then) -> ( opaque(If) -> solve(Then) )
    ;   Goal = (If *-> Then) -> opaque(If), solve(Then)
    ;   Goal = (\+ A) -> \+ opaque(A)
    ;   Goal = call(A) -> opaque(A)
    ;   Goal =.. [call, Closure|Extra] -> Closure =.. Parts, append(Parts, Extra, All), Whole =.. All, opaque(Whole)
    ;   Goal = system:A -> system:A
    ;   count, predicate(Goal)
    ).

predicate(Goal) :-
    (   Goal = once(A) -> once(opaque(A))
    ;   Goal = ignore(A) -> ignore(opaque(A))
    ;   Goal = forall(A, B) -> forall(opaque(A), opaque(B))
    ;   Goal = findall(Template, A, List) -> findall(Template, opaque(A), List)
    ;   Goal = catch(A, Ball, Recovery) -> catch(opaque(A), Ball, opaque(Recovery))
    ;   Goal = freeze(Variable, A) -> freeze(Variable, opaque(A))
    ;   predicate_property(Goal, dynamic) -> catch(( clause(Goal, Body), solve(Body) ), cut, fail)
    ;   call(Goal)
    ).

count :-
    nb_getval(inferences, Before),
    After is Before + 1,
    nb_setval(inferences, After),
    (   After > 2000 -> abort ; true ).
