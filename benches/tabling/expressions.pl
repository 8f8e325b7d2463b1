% A left-recursive grammar of sums and products, which builds the tree of 1,201 tokens.
% Answer: 1113626

:- table sum//1, product//1.

sum(A + B) --> sum(A), [+], product(B).
sum(A - B) --> sum(A), [-], product(B).
sum(A) --> product(A).

product(A * B) --> product(A), [*], factor(B).
product(A) --> factor(A).

factor(N) --> [N], { integer(N) }.
factor(A) --> ['('], sum(A), [')'].

tokens(0) --> !, [1].
tokens(N) --> [N, *, '(', N, -, 2, ')', +], { M is N - 1 }, tokens(M).

main :- phrase(tokens(150), Tokens), phrase(sum(Tree), Tokens), Value is Tree, write(Value), nl.
