% library(main): main/0 calls main/1, and argv_options/3 reads a command line.
:- use_module(library(main)).

typed:opt_type(v, verbose, boolean).
typed:opt_type(verbose, verbose, boolean).
typed:opt_type(n, count, integer).
typed:opt_type(count, count, integer).
typed:opt_type(max_depth, depth, natural).
typed:opt_type(s, search, oneof([bfs, dfs])).
typed:opt_type(start, start, term).

main(Arguments) :-
    is_list(Arguments),
    show([a, '--name=x', '--n=3', '--no-foo', '--bar-baz', '--y=a=b', b, '--', '--x']),
    show(typed:['-v', '-n', '3', a, '--count=4', '--count', '5', '-vn7', '--no-verbose', '--verbose=false']),
    show(typed:['--max-depth=2', '-s', bfs, '--start', 'jugs(0, 0)', '--', '-v']),
    forall(member(Wrong, [['-x'], ['-n'], ['-n', a], ['--max-depth=0']]),
           catch(argv_options(typed:Wrong, _, _, [on_error(error)]), error(opt_error(What), _),
                 ( functor(What, Name, _), writeln(Name) ))).

show(Arguments) :-
    argv_options(Arguments, Positional, Options),
    print(Positional-Options), nl.
