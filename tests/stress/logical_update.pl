% Logical update view: a running call sees neither later asserts nor later retracts.
% Answer: [[1,2,3],[1,2,3,11,12,13],[a,b,c],[]]
% Memory: 64 MB

:- dynamic(n/1).
:- dynamic(m/1).
n(1). n(2). n(3).
m(a). m(b). m(c).
main :- findall(X, (n(X), Y is X+10, assertz(n(Y))), A), findall(X, n(X), B),
    findall(X, (m(X), retractall(m(_))), C), findall(X, m(X), D), write([A,B,C,D]), nl.
