% Writing a cyclic term and a cyclic list ends (any finite text, or an error, will do).
% Answer: survived
% Memory: 64 MB

tie(X, X).
main :- tie(X, f(X)), tie(L, [a|L]), open('term.tmp', write, O),
    catch(write(O, X), error(_,_), true), catch(writeq(O, L), error(_,_), true),
    close(O), write(survived), nl.
