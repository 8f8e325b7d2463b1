% Finding one's way among folders from the top level.

:- module(shell, [pwd/0, cd/1, ls/0, ls/1]).

%!  pwd is det.
%   Prints the working directory.

pwd :-
    working_directory(Here, Here),
    writeln(Here).

%!  cd(+Directory) is det.
%   Makes Directory the working directory.

cd(Directory) :-
    path(Directory, Path),
    working_directory(_, Path).

%!  ls is det.
%   Lists the working directory.

ls :-
    ls('.').

%!  ls(+Directory) is det.
%   Prints the names in Directory, except hidden ones, with `/` after each directory.

ls(Directory) :-
    path(Directory, Path),
    directory_files(Path, Names),
    forall(( member(Name, Names), \+ sub_atom(Name, 0, _, _, '.') ),
           ( directory_file_path(Path, Name, File),
             ( exists_directory(File) -> format('~w/~n', [Name]) ; writeln(Name) )
           )).

% A name may be written without quotes, as in week1/lists.
path(Name, Path) :-
    must_be(ground, Name),
    format(atom(Path), '~w', [Name]).
