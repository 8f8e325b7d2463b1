% Finding files: by an alias, as in course(queue), and by the options of absolute_file_name/3.
%
% file_search_path(Alias, Folder) and library_directory(Folder) are the program's. A Folder may have an alias itself.

:- module('$search_path', [absolute_file_name/3, '$aliased_source'/2, '$matching_name'/2]).

%   '$aliased_source'(+Spec, -Path)
%   Path is the first that Spec stands for which can be loaded.
'$aliased_source'(Spec, Path) :-
    path(Spec, Path),
    exists_source(Path),
    !.

%   '$matching_name'(+Pattern, -Name)
'$matching_name'(Pattern, Name) :-
    (   atomic(Pattern) -> expand_file_name(Pattern, Names), '$member'(Name, Names) ; Name = Pattern ).

path(Spec, Path) :-
    path(Spec, 0, Path).

path(Spec, Depth, Path) :-
    (   compound(Spec), Spec =.. [Alias, Name]
    ->  (   Depth < 100
        ->  Deeper is Depth + 1
        ;   throw(error(permission_error(follow, file_search_path, Alias), context(_, 'it leads back to itself')))
        ),
        '$path_text'(Name, Last),
        folder(Alias, Folder),
        path(Folder, Deeper, First),
        directory_file_path(First, Last, Path)
    ;   '$path_text'(Spec, Path)
    ).

folder(library, Folder) :- ask(library_directory(Folder)).
folder(Alias, Folder) :- ask(file_search_path(Alias, Folder)).

% A program that is being checked is not run, so only its facts count.
ask(Goal) :-
    '$has_hook'(user:Goal),
    (   '$is_checking' -> clause(user:Goal, true) ; call(user:Goal) ).

%!  absolute_file_name(+File, -Absolute, +Options) is nondet.
%   As absolute_file_name/2, but beside the file being loaded if there is one. The options are relative_to(Place),
%   extensions(List), file_type(Type), access(Mode), file_errors(fail), solutions(all) and expand(true).
absolute_file_name(File, Options, Absolute) :-
    is_list(Options),
    \+ is_list(Absolute),
    !,
    absolute_file_name(File, Absolute, Options).
absolute_file_name(File, Absolute, Options) :-
    check_options(Options),
    (   option(solutions(all), Options)
    ->  findall(Path, found(File, Options, Path), Paths)
    ;   found(File, Options, Path)
    ->  Paths = [Path]
    ;   Paths = []
    ),
    (   Paths == [], \+ option(file_errors(fail), Options)
    ->  throw(error(existence_error(source_sink, File), context(system:absolute_file_name/3, _)))
    ;   '$member'(Absolute, Paths)
    ).

% The first option of a name counts.
option(Wanted, Options) :-
    functor(Wanted, Name, 1),
    functor(Option, Name, 1),
    (   '$member'(Option, Options) -> true ; arg(1, Option, Value), '$member'(Name = Value, Options) -> true ),
    Wanted = Option.

check_options(Options) :-
    '$check_options'(absolute_file_name/3, Options,
                     [relative_to(_), extensions(_), file_type(_), access(_), file_errors(_), solutions(_), expand(_)]),
    (   ground(Options) -> true ; refuse(instantiation_error) ),
    (   option(extensions(List), Options), \+ is_list(List) -> refuse(type_error(list, List)) ; true ),
    (   option(file_type(Type), Options), \+ usual_extensions(Type, _) -> refuse(domain_error(file_type, Type)) ; true ),
    check_choice(file_errors, [error, fail], Options),
    check_choice(solutions, [first, all], Options).

check_choice(Name, Choices, Options) :-
    Option =.. [Name, Value],
    (   option(Option, Options), \+ '$member'(Value, Choices) -> refuse(domain_error(Name, Value)) ; true ).

refuse(Formal) :-
    throw(error(Formal, context(system:absolute_file_name/3, _))).

usual_extensions(prolog, [pl, pro, '']).
usual_extensions(source, [pl, pro, '']).
usual_extensions(txt, ['']).
usual_extensions(regular, ['']).
usual_extensions(directory, ['']).

found(File, Options, Path) :-
    (   option(expand(true), Options) -> '$matching_name'(File, Spec) ; Spec = File ),
    path(Spec, Relative),
    (   is_absolute_file_name(Relative) -> Stem = Relative
    ;   sub_atom(Relative, 0, _, _, '~/') -> Stem = Relative
    ;   start(File, Options, Folder), directory_file_path(Folder, Relative, Stem)
    ),
    (   option(file_type(Type), Options) -> true ; Type = regular ),
    (   option(extensions(Given), Options), Given \== [] -> Extensions = Given ; usual_extensions(Type, Extensions) ),
    (   option(access(Access), Options) -> true ; Access = none ),
    (   Access == none -> Extensions = [Extension|_] ; '$member'(Extension, Extensions) ),
    file_name_extension(Stem, Extension, Name),
    absolute_file_name(Name, Path),
    (   is_list(Access) -> forall('$member'(Mode, Access), access_file(Path, Mode)) ; access_file(Path, Access) ),
    (   Type == directory -> exists_directory(Path) ; Access == none -> true ; \+ exists_directory(Path) ).

% The folders in which a relative name is tried.
start(File, Options, Folder) :-
    (   option(relative_to(Place), Options)
    ->  ( exists_directory(Place) -> Folder = Place ; file_directory_name(Place, Folder) )
    ;   prolog_load_context(directory, Beside), \+ same_folder(Beside, '.')
    ->  (   compound(File), File \= _/_ -> '$member'(Folder, ['.', Beside])
        ;   option(access(Mode), Options), Mode \== none -> '$member'(Folder, [Beside, '.'])
        ;   Folder = Beside
        )
    ;   Folder = '.'
    ).

same_folder(One, Other) :-
    absolute_file_name(One, Path),
    absolute_file_name(Other, Path).
