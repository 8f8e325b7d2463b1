% Names from older Prologs, and from other Prologs, that textbooks and courses still use.

:- module(predicate_synonyms,
          [ sumlist/2, nth/3, nth/4, checklist/2, sublist/3, merge/3, merge_set/3, proper_list/1, apply/2, otherwise/0,
            concat/3, concat_atom/2, concat_atom/3, string_to_list/2, string_to_atom/2, substring/4, atom_char/2,
            sformat/2, sformat/3, write_ln/1, displayq/1, flush/0, 'C'/3, free_variables/2, simple/1, genarg/3,
            feature/2, prolog_flag/2, raise_exception/1, on_exception/3, mode/1, no_style_check/1
          ]).

:- meta_predicate checklist(1, ?), sublist(1, +, -), apply(:, +), sformat(-, +, :), on_exception(?, 0, 0).

%!  sumlist(+Numbers, -Sum) is det.
%   The old name of sum_list/2.

sumlist(Numbers, Sum) :-
    sum_list(Numbers, Sum).

%!  nth(?Index, ?List, ?Element) is nondet.
%   GNU Prolog's and SICStus Prolog's name for nth1/3.

nth(Index, List, Element) :-
    nth1(Index, List, Element).

%!  nth(?Index, ?List, ?Element, ?Rest) is nondet.
%   SICStus Prolog's name for nth1/4.

nth(Index, List, Element, Rest) :-
    nth1(Index, List, Element, Rest).

%!  checklist(:Goal, ?List) is nondet.
%   The old name of maplist/2.

checklist(Goal, List) :-
    maplist(Goal, List).

%!  sublist(:Test, +List, -Passed) is det.
%   The old name of include/3.

sublist(Test, List, Passed) :-
    include(Test, List, Passed).

%!  merge(+Sorted1, +Sorted2, -Sorted) is det.
%   Sorted has the elements of two sorted lists, in order, duplicates included.

merge(Sorted1, Sorted2, Sorted) :-
    append([Sorted1, Sorted2], Both),
    msort(Both, Sorted).

%!  merge_set(+Set1, +Set2, -Union) is det.
%   The old name of ord_union/3.

merge_set(Set1, Set2, Union) :-
    ord_union(Set1, Set2, Union).

%!  proper_list(@Term) is semidet.
%   The old name of is_list/1.

proper_list(Term) :-
    is_list(Term).

%!  apply(:Goal, +Arguments) is nondet.
%   Calls Goal with Arguments added.

apply(Goal, Arguments) :-
    must_be(list, Arguments),
    Call =.. [call, Goal|Arguments],
    call(Call).

%!  otherwise is det.
%   Succeeds. It reads well as the last condition of an if-then-else.

otherwise.

%!  concat(?Front, ?Back, ?Both) is nondet.
%   The old name of atom_concat/3.

concat(Front, Back, Both) :-
    atom_concat(Front, Back, Both).

%!  concat_atom(+Parts, -Atom) is det.
%   The old name of atomic_list_concat/2.

concat_atom(Parts, Atom) :-
    atomic_list_concat(Parts, Atom).

%!  concat_atom(?Parts, +Separator, ?Atom) is det.
%   The old name of atomic_list_concat/3.

concat_atom(Parts, Separator, Atom) :-
    atomic_list_concat(Parts, Separator, Atom).

%!  string_to_list(?String, ?Codes) is det.
%   The old name of string_codes/2.

string_to_list(String, Codes) :-
    string_codes(String, Codes).

%!  string_to_atom(?String, ?Atom) is det.
%   atom_string/2, with its arguments the other way round.

string_to_atom(String, Atom) :-
    atom_string(Atom, String).

%!  substring(+String, +Start, +Length, -Part) is semidet.
%   Part is the Length characters of String from Start, counting from 1.

substring(String, Start, Length, Part) :-
    Before is Start - 1,
    sub_string(String, Before, Length, _, Part).

%!  atom_char(?Char, ?Code) is det.
%   The old name of char_code/2.

atom_char(Char, Code) :-
    char_code(Char, Code).

%!  sformat(-String, +Format) is det.
%   String is what format/1 would print.

sformat(String, Format) :-
    format(string(String), Format, []).

%!  sformat(-String, +Format, :Arguments) is det.
%   String is what format/2 would print.

sformat(String, Format, Arguments) :-
    format(string(String), Format, Arguments).

%!  write_ln(@Term) is det.
%   The old name of writeln/1.

write_ln(Term) :-
    writeln(Term).

%!  displayq(@Term) is det.
%   Writes Term with quotes and without operators.

displayq(Term) :-
    write_term(Term, [quoted(true), ignore_ops(true)]).

%!  flush is det.
%   The old name of flush_output/0.

flush :-
    flush_output.

%!  'C'(?List, ?Head, ?Tail) is semidet.
%   List is [Head|Tail]. Old translations of grammar rules call it.

'C'([Head|Tail], Head, Tail).

%!  free_variables(@Term, -Variables) is det.
%   The old name of term_variables/2.

free_variables(Term, Variables) :-
    term_variables(Term, Variables).

%!  simple(@Term) is semidet.
%   Term is atomic or a variable.

simple(Term) :-
    \+ compound(Term).

%!  genarg(?Index, +Term, ?Argument) is nondet.
%   As arg/3, but it tries each Index in turn even under --iso.

genarg(Index, Term, Argument) :-
    compound_name_arity(Term, _, Arity),
    between(1, Arity, Index),
    arg(Index, Term, Argument).

%!  feature(?Flag, ?Value) is nondet.
%   The old name of current_prolog_flag/2.

feature(Flag, Value) :-
    current_prolog_flag(Flag, Value).

%!  prolog_flag(?Flag, ?Value) is nondet.
%   The old name of current_prolog_flag/2.

prolog_flag(Flag, Value) :-
    current_prolog_flag(Flag, Value).

%!  raise_exception(+Ball) is det.
%   The old name of throw/1.

raise_exception(Ball) :-
    throw(Ball).

%!  on_exception(?Ball, :Goal, :Recovery) is nondet.
%   Quintus Prolog's form of catch/3.

on_exception(Ball, Goal, Recovery) :-
    catch(Goal, Ball, Recovery).

%!  mode(+Declarations) is det.
%   A directive that told old compilers how a predicate is called. Hornlet has no need of it.

mode(_).

%!  no_style_check(+Kind) is det.
%   Quintus Prolog's way to switch off warnings: single_var, discontiguous or all.

no_style_check(Kind) :-
    must_be(oneof([all, single_var, discontiguous, multiple]), Kind),
    ( memberchk(Kind, [all, single_var]) -> style_check(-singleton) ; true ),
    ( memberchk(Kind, [all, discontiguous]) -> style_check(-discontiguous) ; true ).
