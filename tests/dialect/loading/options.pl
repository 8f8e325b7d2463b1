% The options of load_files/2, declarations that take options, and module_property/2.

:- include('../cases').
:- autoload(library(lists), [last/2]).
:- expects_dialect(swi).
:- require([append/3]).
:- license(mit).
:- dynamic (shared/1, loads/0) as ((multifile), incremental).
:- dynamic([spread/1], [discontiguous(true)]).
:- volatile loads/0.

load_text(Name, Text, Options) :-
    setup_call_cleanup(open_string(Text, Stream), load_files(Name, [stream(Stream)|Options]), close(Stream)).

% How often a file is read when it is loaded a second time with these options.
readings(Options, Count) :-
    consult(files/counted),
    retractall(loads),
    load_files(files/counted, Options),
    aggregate_all(count, loads, Count).

property(Module, Name, Sorted) :-
    Property =.. [Name, List],
    module_property(Module, Property),
    msort(List, Sorted).

file_of(Module, Name) :-
    module_property(Module, file(Path)),
    file_base_name(Path, Name).

case((load_text(atlas:typed, "capital(peru, lima).", []), atlas:capital(peru, _))).
case((load_text(atlas:typed, "capital(chad, ndjamena).", []), findall(Land, atlas:capital(Land, _), _))).
case((load_text(notes, "note(1).", [module(jotter)]), jotter:note(_))).
case(note(_)).
case((load_text(pair, ":- module(pair, [a/1, b/1]). a(1). b(2).", [imports([a/1])]), a(_))).
case(b(_)).
case((load_text(named, ":- module(named, [c/1]). c(3).", [module(renamed)]), renamed:c(_), c(_))).
case(readings([], _)).
case(readings([if(true)], _)).
case(readings([if(changed)], _)).
case(readings([if(not_loaded), silent(true)], _)).
case(load_files(files/absent, [if(exists)])).
case(load_files(files/absent, [if(not_loaded)])).
case(load_files(expansion/middle, [must_be_module(true)])).
case((load_files(files/shapes, [must_be_module(true)]), area(square(2), _))).
case(load_files(files/data, options)).
case((load_files(files/two_bytes, [encoding(iso_latin_1)]), two_bytes(_))).
case((load_files('search/aids/*t.pl', [expand(true)]), included(_))).
case((compile(expansion/middle), middle)).
case(last([1, 2], _)).
case(once(predicate_property(shared(_), multifile))).
case(once(predicate_property(spread(_), discontiguous))).
case(dynamic(odd/1 as sideways)).
case((assertz(fixed(1)), compile_predicates([fixed/1]), fixed(_), \+ predicate_property(fixed(_), dynamic))).
case(property(pair, exports, _)).
case(property(shapes, exported_operators, _)).
case(file_of(shapes, _)).
case(module_property(shapes, line_count(_))).
case(module_property(shapes, class(_))).
case(module_property(lists, class(_))).
case(module_property(system, class(_))).
case(module_property(unheard_of, class(_))).
