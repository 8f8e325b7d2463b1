% Everyday things that Prolog systems have been known to get wrong in loading, reading, writing and the library.

:- include('../cases').

% Declarations need no parentheses.
:- dynamic holding/1, door/2.
:- discontiguous way/1.

way(up).
door(attic, shut).
way(down).

% Clauses that stand apart are all kept, declared or not.
cat(tom).
dog(rex).
cat(felix).
dog(fido).

% A clause that cannot be read costs only itself.
tool(saw).
tool(claw hammer).
tool(drill).
tool(file(flat).
tool(plane).

% The program's own definitions win, and the library keeps its own.
member(X, node(X, _)).
member(X, node(_, Rest)) :- member(X, Rest).
append(A, B, joined(A, B)).

binds(Op, loosely) :- Op == '-', !.
binds(Op, tightly) :- Op \== '+'.

reads(Text, Outcome) :-
    catch(( read_term_from_atom(Text, _, []), Outcome = read ), error(syntax_error(_), _), Outcome = refused).

written(Goal, Text) :-
    with_output_to(string(Text), Goal).

case(holding(_)).
case(findall(W, way(W), _)).
case(findall(C-D, ( cat(C), dog(D) ), _)).
case(findall(T, tool(T), _)).
case(findall(X, member(X, node(a, node(b, end))), _)).
case(append(a, b, _)).
case(flatten([a, [b, [c]]], _)).
case(subtract([a, b, c], [b], _)).
case(findall(Op-How, ( ( Op = + ; Op = - ; Op = * ; Op = mod ), binds(Op, How) ), _)).
case(reads('owns(ann, ', _)).
case(reads('owns(ann, \'do', _)).
case(reads('owns(ann, [dog', _)).
case(reads('owns(ann, dog) :-', _)).
case(reads('owns(ann, dog).', _)).
case(written(writeq([1 - (-2), (-1) * (-2), 1 - (2 - 3), (1 - 2) - 3, 2 ^ (-3), -(-(a)), -(1), -(-(1))]), _)).
case(written(write_term(A is B rem 2, [variable_names(['Odd'=A, 'N'=B])]), _)).
case(_ is 23 / 10).
case(_ is 0.1 + 0.2).
case(_ is 2 / 3.0).
case(written(format('~2f ~0f ~1f ~2e', [3, 2.5, 10000000000000000000000, 5]), _)).
case(length(_, -1)).
case(findall(I, nth1(I, [a, b, a, a], a), _)).
case(findall(I, nth0(I, [a, b, a, a], a), _)).
