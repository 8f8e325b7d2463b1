% A left-recursive grammar does not keep a copy of the rest of its input, or of its tree, for each answer.
% Answer: 50001
% Memory: 200 MB

:- table sum//1, number//1.
sum(A + B) --> sum(A), [+], number(B).
sum(A) --> number(A).
number(N) --> [N], { integer(N) }.

main :-
    findall(Token, ( between(1, 50000, _), member(Token, [+, 1]) ), Tokens),
    phrase(sum(Tree), [1|Tokens]),
    Value is Tree,
    write(Value), nl.
