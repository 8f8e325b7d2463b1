% Counting, summing and finding the extremes of a goal's answers.
%
% A template is count, sum(X), max(X), min(X), max(X, Witness), min(X, Witness), bag(X) or set(X), or a term such as
% r(count, sum(X)) whose arguments are these. Each answer gives an instance of it, and these are combined.

:- module(aggregate, [aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2, free_variables/4]).

:- meta_predicate
    aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -), aggregate(?, ^, -), aggregate(?, ?, ^, -), foreach(0, 0).

%!  aggregate_all(+Template, :Goal, -Result) is semidet.
%   Result is the count, sum(X), max(X), min(X), max(X, Witness), min(X, Witness), bag(X) or set(X) of all Goal's
%   answers. max and min fail if there are none.

aggregate_all(Template, Goal, Result) :-
    (   var(Template)
    ->  instantiation_error(Template)
    ;   all_answers(Template, Goal, Value),
        Result = Value
    ).

% The commonest templates keep a running value, and so need no memory for the answers.
all_answers(count, Goal, Count) :-
    !,
    all_answers(sum(1), Goal, Count).
all_answers(sum(X), Goal, Sum) :-
    !,
    Total = total(0),
    system:'$by_shape'(Goal, Search),
    ( call(Search), add_to(Total, X), fail ; true ),
    arg(1, Total, Sum).
all_answers(max(X), Goal, Max) :-
    !,
    Best = best(none),
    system:'$by_shape'(Goal, Search),
    ( call(Search), keep_greater(Best, X), fail ; true ),
    arg(1, Best, Max),
    Max \== none.
all_answers(min(X), Goal, Min) :-
    !,
    Best = best(none),
    system:'$by_shape'(Goal, Search),
    ( call(Search), keep_less(Best, X), fail ; true ),
    arg(1, Best, Min),
    Min \== none.
all_answers(Template, Goal, Result) :-
    must_be_template(Template),
    findall(Template, Goal, Instances),
    combine(Template, Instances, Result).

add_to(Total, X) :-
    Total = total(Before),
    After is Before + X,
    nb_setarg(1, Total, After).

keep_greater(Best, X) :-
    Best = best(Before),
    ( Before == none -> After is X ; After is max(Before, X) ),
    nb_setarg(1, Best, After).

keep_less(Best, X) :-
    Best = best(Before),
    ( Before == none -> After is X ; After is min(Before, X) ),
    nb_setarg(1, Best, After).

%!  aggregate_all(+Template, +Discriminator, :Goal, -Result) is semidet.
%   As aggregate_all/3, but answers that agree on Discriminator and Template count once.

aggregate_all(Template, Discriminator, Goal, Result) :-
    must_be_template(Template),
    findall(Discriminator-Template, Goal, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Instances),
    combine(Template, Instances, Result).

%!  aggregate(+Template, :Goal, -Result) is nondet.
%   As aggregate_all/3, but like bagof/3: a Result for each value of Goal's free variables, and none if Goal fails.

aggregate(Template, Goal, Result) :-
    must_be_template(Template),
    bagof(Template, Goal, Instances),
    combine(Template, Instances, Result).

%!  aggregate(+Template, +Discriminator, :Goal, -Result) is nondet.
%   As aggregate/3, but answers that agree on Discriminator and Template count once.

aggregate(Template, Discriminator, Goal, Result) :-
    must_be_template(Template),
    setof(Discriminator-Template, Goal, Pairs),
    pairs_values(Pairs, Instances),
    combine(Template, Instances, Result).

must_be_template(Template) :-
    (   compound(Template),
        \+ operation(Template)
    ->  Template =.. [_|Operations],
        maplist(must_be_operation, Operations)
    ;   must_be_operation(Template)
    ).

must_be_operation(Term) :-
    (   var(Term)
    ->  instantiation_error(Term)
    ;   operation(Term)
    ->  true
    ;   domain_error(aggregate_template, Term)
    ).

operation(count).
operation(sum(_)).
operation(max(_)).
operation(min(_)).
operation(max(_, _)).
operation(min(_, _)).
operation(bag(_)).
operation(set(_)).

combine(Template, Instances, Result) :-
    (   Template == count
    ->  length(Instances, Result)
    ;   operation(Template)
    ->  maplist(arg(1), Instances, Values),
        operate(Template, Values, Instances, Result)
    ;   Template =.. [Name|Operations],
        combine_each(Operations, 1, Instances, Results),
        Result =.. [Name|Results]
    ).

combine_each([], _, _, []).
combine_each([Operation|Operations], Position, Instances, [Result|Results]) :-
    maplist(arg(Position), Instances, Column),
    combine(Operation, Column, Result),
    Next is Position + 1,
    combine_each(Operations, Next, Instances, Results).

operate(bag(_), Values, _, Values).
operate(set(_), Values, _, Set) :-
    sort(Values, Set).
operate(sum(_), Values, _, Sum) :-
    sum_list(Values, Sum).
operate(max(_), Values, _, Max) :-
    max_list(Values, Greatest),
    Max is Greatest.
operate(min(_), Values, _, Min) :-
    min_list(Values, Least),
    Min is Least.
operate(max(_, _), _, Instances, max(Max, Witness)) :-
    max_member(value_at_most, max(Greatest, Witness), Instances),
    Max is Greatest.
operate(min(_, _), _, Instances, min(Min, Witness)) :-
    min_member(value_at_most, min(Least, Witness), Instances),
    Min is Least.

value_at_most(Instance1, Instance2) :-
    arg(1, Instance1, Value1),
    arg(1, Instance2, Value2),
    Value1 =< Value2.

%!  foreach(:Generator, :Goal) is nondet.
%   Goal holds for every answer of Generator. Unlike forall/2, it keeps the bindings of Goal's other variables.

foreach(Generator, Goal) :-
    term_variables(Generator, Generated),
    term_variables(Generated-Goal, All),
    append(Generated, Shared, All),
    findall(Shared-Goal, Generator, Instances),
    call_each(Instances, Shared).

call_each([], _).
call_each([Shared-Goal|Instances], Shared) :-
    call(Goal),
    call_each(Instances, Shared).

%!  free_variables(+Goal, +Template, +Known, -Free) is det.
%   Free is Known and the variables of Goal that are not in Template, quantified by `^` or under `\+`.

free_variables(Goal, Template, Known, Free) :-
    term_variables(Template, Bound),
    free_in(Bound, Goal, Known, Reversed),
    reverse(Reversed, Free).

free_in(Bound, Term, Known, Free) :-
    (   var(Term)
    ->  ( contains_var(Term, Bound-Known) -> Free = Known ; Free = [Term|Known] )
    ;   quantifies(Term, Quantified, Scope)
    ->  free_in(Quantified-Bound, Scope, Known, Free)
    ;   Term =.. [_|Arguments],
        foldl(free_in(Bound), Arguments, Known, Free)
    ).

quantifies(\+ _, [], true).
quantifies(not(_), [], true).
quantifies(Variables^Goal, Variables, Goal).
quantifies(setof(Template, Goal, Set), Template, Goal-Set).
quantifies(bagof(Template, Goal, Bag), Template, Goal-Bag).
