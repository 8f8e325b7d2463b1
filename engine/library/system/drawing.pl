% The tree drawer, as programs call it.

:- module('$drawing', [print_tree/1, print_tree/2, draw_tree/2, draw_tree/3, draw_graph/4, '$save_picture'/2]).

%!  print_tree(+Tree) is det.
%   Prints tree(Label, Children) or tree(Label, Attributes, Children) as an outline.

print_tree(Tree) :-
    print_tree(Tree, []).

%!  print_tree(+Tree, +Options) is det.
%   The same as print_tree/1, with the options title(Text), caption(Text) and levels(Names).

print_tree(Tree, Options) :-
    '$tree_text'(Tree, Options, Text),
    write(Text).

%!  draw_tree(+Tree, +File) is det.
%   Writes a tree, as print_tree/1 takes it, to File as an SVG picture.

draw_tree(Tree, File) :-
    draw_tree(Tree, File, []).

%!  draw_tree(+Tree, +File, +Options) is det.
%   The same as draw_tree/2, with the options of print_tree/2.

draw_tree(Tree, File, Options) :-
    '$tree_svg'(Tree, Options, Picture),
    '$save_picture'(Picture, File).

%!  draw_graph(+Rows, +Arrows, +File, +Options) is det.
%   Writes an SVG picture of rows of vertex(Name, Attributes), joined by each arrow(From, To, Attributes).

draw_graph(Rows, Arrows, File, Options) :-
    '$graph_svg'(Rows, Arrows, Options, Picture),
    '$save_picture'(Picture, File).

% The file is opened only now, so a mistake in the diagram leaves an earlier picture as it was.
'$save_picture'(Picture, File) :-
    setup_call_cleanup(open(File, write, Stream, [encoding(utf8)]), write(Stream, Picture), close(Stream)).
