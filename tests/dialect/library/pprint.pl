% print_term/2 and portray_text/1.
:- use_module(library(pprint)).
:- use_module(library(portray_text)).

main :-
    Person = person(name(alexander_the_great), address(street(long_street_name), city(pella)), [age(33), height(170)]),
    forall(member(Options,
                  [ [], [right_margin(30)], [right_margin(30), tab_width(0)], [indent_arguments(2)],
                    [indent_arguments(false)], [indent_arguments(true)], [left_margin(10)], [right_margin(200)]
                  ]),
           show(Person, Options)),
    show([Person, Person|Person], []),
    show(key = Person, []),
    show(f(a, 'B', "s", [1, 2], X, _, X, 1+2*3, (a:-b, c), {a, b}, -(a)), []),
    forall(between(23, 25, Margin), show([aaaaaaaaaa, f(bbbbbbb)], [right_margin(Margin)])),
    show([1, 2, 3, 4, 5, 6], [write_options([max_depth(4)])]),
    print_term('A b', [fullstop(true), nl(true)]),
    portray_text(true),
    print(f(`hello`, `ab`, [1, 2, 3], `a\nb`, `0123456789012345678901234567890123456789`)), nl,
    set_portray_text(min_length, Old, 1),
    set_portray_text(ellipsis, 10),
    print(Old-`a`-`01234567890`), nl,
    portray_text(false),
    print(`hello`), nl.

show(Term, Options) :-
    print_term(Term, Options),
    nl.
