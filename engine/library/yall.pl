% Lambda expressions: Parameters>>Goal, or {Shared}/Parameters>>Goal.
%
% A lambda is copied each time it is called, so its variables are its own, apart from those that are named as shared
% or are bound by then.

:- module(yall,
          [ (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9, (/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7,
            (/)/8, (/)/9, is_lambda/1, lambda_calls/2, lambda_calls/3
          ]).

:- meta_predicate
    >>(?, 0), >>(?, :, ?), >>(?, :, ?, ?), >>(?, :, ?, ?, ?), >>(?, :, ?, ?, ?, ?), >>(?, :, ?, ?, ?, ?, ?),
    >>(?, :, ?, ?, ?, ?, ?, ?), >>(?, :, ?, ?, ?, ?, ?, ?, ?),
    /(?, 0), /(?, 1, ?), /(?, 2, ?, ?), /(?, 3, ?, ?, ?), /(?, 4, ?, ?, ?, ?), /(?, 5, ?, ?, ?, ?, ?),
    /(?, 6, ?, ?, ?, ?, ?, ?), /(?, 7, ?, ?, ?, ?, ?, ?, ?).

%!  >>(+Parameters, :Goal) is nondet.
%   Calls a copy of Goal.

>>(Parameters, Goal) :-
    apply_lambda(Parameters, Goal, []).

%!  >>(+Parameters, :Goal, ?A1) is nondet.
%   Calls a copy of Goal with Parameters bound to the argument.

>>(Parameters, Goal, A1) :-
    apply_lambda(Parameters, Goal, [A1]).

%!  >>(+Parameters, :Goal, ?A1, ?A2) is nondet.
%   Calls a copy of Goal with Parameters bound to the arguments, as in maplist([X, Y]>>(Y is 2 * X), Xs, Ys).

>>(Parameters, Goal, A1, A2) :-
    apply_lambda(Parameters, Goal, [A1, A2]).

%!  >>(+Parameters, :Goal, ?A1, ?A2, ?A3) is nondet.
%   Calls a copy of Goal with Parameters bound to the arguments.

>>(Parameters, Goal, A1, A2, A3) :-
    apply_lambda(Parameters, Goal, [A1, A2, A3]).

%!  >>(+Parameters, :Goal, ?A1, ?A2, ?A3, ?A4) is nondet.
%   Calls a copy of Goal with Parameters bound to the arguments.

>>(Parameters, Goal, A1, A2, A3, A4) :-
    apply_lambda(Parameters, Goal, [A1, A2, A3, A4]).

%!  >>(+Parameters, :Goal, ?A1, ?A2, ?A3, ?A4, ?A5) is nondet.
%   Calls a copy of Goal with Parameters bound to the arguments.

>>(Parameters, Goal, A1, A2, A3, A4, A5) :-
    apply_lambda(Parameters, Goal, [A1, A2, A3, A4, A5]).

%!  >>(+Parameters, :Goal, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6) is nondet.
%   Calls a copy of Goal with Parameters bound to the arguments.

>>(Parameters, Goal, A1, A2, A3, A4, A5, A6) :-
    apply_lambda(Parameters, Goal, [A1, A2, A3, A4, A5, A6]).

%!  >>(+Parameters, :Goal, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6, ?A7) is nondet.
%   Calls a copy of Goal with Parameters bound to the arguments.

>>(Parameters, Goal, A1, A2, A3, A4, A5, A6, A7) :-
    apply_lambda(Parameters, Goal, [A1, A2, A3, A4, A5, A6, A7]).

apply_lambda(Head, Goal, Arguments) :-
    (   nonvar(Head),
        Head = Shared/Parameters
    ->  copy_sharing(Shared, Parameters-Goal, Own-Body)
    ;   copy_term_nat(Head-Goal, Own-Body)
    ),
    (   is_list(Own),
        Own = Arguments
    ->  call(Body)
    ;   must_be(list, Own),
        same_length(Own, Given),
        append(Given, Extra, Arguments)
    ->  Own = Given,
        apply(Body, Extra)
    ;   domain_error(lambda_parameters, Head>>Goal)
    ).

copy_sharing(Shared, Term, Copy) :-
    (   var(Shared)
    ->  instantiation_error(Shared)
    ;   ( Shared = {_} ; Shared == {} )
    ->  copy_term_nat(Shared-Term, Shared-Copy)
    ;   type_error(lambda_free, Shared)
    ).

%!  /(+Shared, :Goal) is nondet.
%   Calls a copy of Goal that shares only the variables in Shared, written {X, Y}.

/(Shared, Goal) :-
    copy_sharing(Shared, Goal, Copy),
    call(Copy).

%!  /(+Shared, :Goal, ?A1) is nondet.
%   Calls a copy of Goal that shares only the variables in Shared, written {X, Y}, with the argument added.

/(Shared, Goal, A1) :-
    copy_sharing(Shared, Goal, Copy),
    call(Copy, A1).

%!  /(+Shared, :Goal, ?A1, ?A2) is nondet.
%   Calls a copy of Goal that shares only the variables in Shared, written {X, Y}, with the arguments added.

/(Shared, Goal, A1, A2) :-
    copy_sharing(Shared, Goal, Copy),
    call(Copy, A1, A2).

%!  /(+Shared, :Goal, ?A1, ?A2, ?A3) is nondet.
%   Calls a copy of Goal that shares only the variables in Shared, written {X, Y}, with the arguments added.

/(Shared, Goal, A1, A2, A3) :-
    copy_sharing(Shared, Goal, Copy),
    call(Copy, A1, A2, A3).

%!  /(+Shared, :Goal, ?A1, ?A2, ?A3, ?A4) is nondet.
%   Calls a copy of Goal that shares only the variables in Shared, written {X, Y}, with the arguments added.

/(Shared, Goal, A1, A2, A3, A4) :-
    copy_sharing(Shared, Goal, Copy),
    call(Copy, A1, A2, A3, A4).

%!  /(+Shared, :Goal, ?A1, ?A2, ?A3, ?A4, ?A5) is nondet.
%   Calls a copy of Goal that shares only the variables in Shared, written {X, Y}, with the arguments added.

/(Shared, Goal, A1, A2, A3, A4, A5) :-
    copy_sharing(Shared, Goal, Copy),
    call(Copy, A1, A2, A3, A4, A5).

%!  /(+Shared, :Goal, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6) is nondet.
%   Calls a copy of Goal that shares only the variables in Shared, written {X, Y}, with the arguments added.

/(Shared, Goal, A1, A2, A3, A4, A5, A6) :-
    copy_sharing(Shared, Goal, Copy),
    call(Copy, A1, A2, A3, A4, A5, A6).

%!  /(+Shared, :Goal, ?A1, ?A2, ?A3, ?A4, ?A5, ?A6, ?A7) is nondet.
%   Calls a copy of Goal that shares only the variables in Shared, written {X, Y}, with the arguments added.

/(Shared, Goal, A1, A2, A3, A4, A5, A6, A7) :-
    copy_sharing(Shared, Goal, Copy),
    call(Copy, A1, A2, A3, A4, A5, A6, A7).

%!  is_lambda(@Term) is semidet.
%   Term is a lambda expression.

is_lambda(Term) :-
    nonvar(Term),
    Term = (Head>>Goal),
    callable(Goal),
    parameters(Head, Parameters),
    is_list(Parameters).

parameters(Head, Parameters) :-
    nonvar(Head),
    ( Head = _/List -> Parameters = List ; Parameters = Head ).

%!  lambda_calls(+Call, -Goal) is semidet.
%   Goal is what Call, a lambda expression with its arguments added, would call.

lambda_calls(Call, Goal) :-
    Call =.. [>>, Head, Body|Arguments],
    lambda_calls(Head>>Body, Arguments, Goal).

%!  lambda_calls(+Lambda, +Arguments, -Goal) is semidet.
%   Goal is what Lambda would call, given Arguments: a list, or how many there are.

lambda_calls(Lambda, Arguments, Goal) :-
    copy_term(Lambda, Head>>Body),
    ( integer(Arguments) -> length(List, Arguments) ; List = Arguments ),
    parameters(Head, Parameters),
    append(Parameters, Extra, List),
    Body =.. Parts,
    append(Parts, Extra, All),
    Goal =.. All.
