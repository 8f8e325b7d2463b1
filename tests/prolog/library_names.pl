% Every library of the first release keeps its name, as library(Name) and as a module, wherever its predicates are now.

% The program's own, which the library's must not be mistaken for.
sumlist(_, mine).
sqrt(_, mine).
var_number(_, mine).

:- begin_tests(library_names).

released(Name) :-
    member(Name, [aggregate, apply, assoc, codesio, ctypes, date, dcg/basics, dcg/high_order, debug, error, gensym,
                  heaps, lists, nb_set, occurs, old_names, option, ordsets, pairs, plunit, random, readln, readutil,
                  shell, solution_sequences, sort, strings, sundries, terms, ugraphs, varnumbers, writef, yall]).

test(every_library_can_be_imported, [forall(released(Name))]) :-
    importer:use_module(library(Name)).

test(a_former_name_imports_from_all_its_files, Answers == [3, 2.0, 7]) :-
    client:use_module(library(old_names)),
    client:use_module(library(sundries)),
    client:(sumlist([1, 2], Sum), sqrt(4, Root), var_number('$VAR'(7), Number)),
    Answers = [Sum, Root, Number].

test(a_former_name_qualifies_a_goal, Root-Rest == 9-18) :-
    sundries:nth_integer_root_and_remainder(2, 99, Root, Rest).

test(a_former_name_reaches_past_the_programs_predicate, Sums == [3, mine]) :-
    nth(1, [1], One),
    old_names:sumlist([One, 2], Sum),
    sumlist([One, 2], Own),
    Sums = [Sum, Own].

:- end_tests(library_names).
