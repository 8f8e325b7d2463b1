% Proofs and terms as trees. These are in the library, and no built-ins, because programs use such names themselves.

:- module(diagrams, [why/2, print_term_tree/1, draw_term_tree/2]).

:- meta_predicate why(0, +).

%!  why(:Goal, +File) is semidet.
%   Writes the proof of Goal's first answer to File as an SVG picture. Binds nothing, and fails if there is no answer.

why(Goal, File) :-
    '$draw_proof'(Goal, File).

%!  print_term_tree(@Term) is det.
%   Prints any term, such as a parse tree, as an outline with each name above its arguments.

print_term_tree(Term) :-
    '$term_tree_text'(Term, Text),
    write(Text).

%!  draw_term_tree(@Term, +File) is det.
%   Writes the tree of print_term_tree/1 to File as an SVG picture.

draw_term_tree(Term, File) :-
    '$term_tree_svg'(Term, Picture),
    '$save_picture'(Picture, File).
