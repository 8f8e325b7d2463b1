% Which operators and predicates a list of imports brings.

:- include('../cases').
:- op(700, xfx, knows).
:- listed:use_module(operators/logic, [rule/1]).
:- matched:use_module(operators/logic, [op(_, xfy, _)]).
:- exact:use_module(operators/logic, [op(100, fy, neg)]).
:- excepted:use_module(operators/logic, except([op(_, _, neg)])).
:- relayed:use_module(operators/relay).
:- bare:use_module(operators/lax, [try]).

operators(Module, Names) :-
    findall(Name, ( member(Name, [===>, and, or, neg]), current_op(_, _, Module:Name) ), Names).

case(operators(user, _)).
case(operators(listed, _)).
case(operators(matched, _)).
case(operators(exact, _)).
case(operators(excepted, _)).
case(operators(relayed, _)).
case(bare:try).
