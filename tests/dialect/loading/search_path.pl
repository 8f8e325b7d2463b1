% Aliases for folders, and the options of absolute_file_name/3.

:- include('../cases').

:- \+ file_search_path(course, _) -> assertz(file_search_path(course, 'search/nowhere')) ; true.
:- prolog_load_context(directory, Here), directory_file_path(Here, 'search/aids', Aids),
   assertz(user:file_search_path(course, Aids)).
file_search_path(deeper, course(deep)).
library_directory('search/shelf').

:- use_module(course(queue)).
:- use_module(library(stack)).
:- use_module(library(lists)).
:- include(course(part)).

% A file's name, from the folder of this one.
name_of(Spec, Options, Name) :-
    absolute_file_name(Spec, Path, Options),
    local(Path, Name).

local(Path, Name) :-
    absolute_file_name('.', Here),
    atom_concat(Here, Name, Path).

plain_name(Spec, Name) :- absolute_file_name(Spec, Path), local(Path, Name).
old_order(Spec, Options, Name) :- absolute_file_name(Spec, Options, Path), local(Path, Name).

case(empty_queue(_)).
case(empty_stack(_)).
case(included(_)).
case((consult(deeper(facts)), depth(_))).
case(ensure_loaded(course(deep/facts))).
case(consult(course(absent))).
case(consult(unheard_of(queue))).
case(exists_source(course(queue))).
case(exists_source(course(absent))).
case(exists_source(library(stack))).
case(once(plain_name(deeper(facts), _))).
case(plain_name(unheard_of(facts), _)).
case(plain_name(search/aids, _)).
case(name_of(course(queue), [file_type(prolog), access(read)], _)).
case(name_of(library(stack), [extensions([txt, pl]), access(exist)], _)).
case(name_of(course(deep), [file_type(directory)], _)).
case(name_of(course(deep), [access(read)], _)).
case(name_of(course(absent), [access(read)], _)).
case(name_of(course(absent), [access(read), file_errors(fail)], _)).
case(findall(Name, name_of(course(new), [solutions(all), file_errors(fail)], Name), _)).
case(name_of(queue, [relative_to('search/aids'), extensions(['.pl'])], _)).
case(name_of('queue.pl', [relative_to('search/aids/part.pl'), extensions([pl])], _)).
case(name_of('search/aids/q*.pl', [expand(true)], _)).
case(old_order(new, [extensions([txt])], _)).
case(name_of(new, [file_type(picture)], _)).
case(name_of(new, [access(smell)], _)).
case(name_of(new, [solutions(some)], _)).
case(name_of(new, [file_errors(ignore), access(read)], _)).
