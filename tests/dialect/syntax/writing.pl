% Terms under write/1, writeq/1, write_canonical/1 and the options of write_term/2.

:- op(200, yf, factorial), op(700, xfx, 'is a'), op(200, fy, no).

portray(secret(_)) :- write('<hidden>').
portray([first|_]) :- write('<list>').

main :-
    forall(( terms(Terms), member(Term, Terms) ), every_way(Term)),
    forall(deep(Term), every_depth(Term)),
    forall(with_options(Term, Options), try(write_term(Term, Options))),
    try(print(f(secret(1), [secret(2), first, 'A'], [first, b], - secret(3), "s", '$VAR'(1)))),
    try(display(f(1+2, 'A'))),
    try(write_canonical(f(X, _, Y, X, Y))),
    Cycle = f(Cycle, List), List = [a|List],
    try(write(Cycle)),
    try(write_term(Cycle, [max_depth(3)])).

every_way(Term) :-
    format("~w   ~q   ~W   ~k~n", [Term, Term, Term, [quoted(true), spacing(next_argument)], Term]).

every_depth(Term) :-
    forall(between(1, 5, Depth), ( write_term(Term, [max_depth(Depth)]), write('   ') )),
    nl.

try(Goal) :-
    catch(Goal, error(Formal, _), print(Formal)),
    nl.

terms([a, 'A', 'a b', '', [], {}, ',', '|', ;, !, '.', '/*', //, 'it''s', 'a\\b', "it's \"so\"", 'a\tb']).
terms([1.0, -0.0, 0.1, 0.0001, 0.00001, 1.0e14, 1.0e15, 1.0e22, 1.0e100, 1.234e-7, 630415617784117.25, 1.0Inf, 1.5NaN]).
terms([-(1), -(-(1)), -(-1), -a, -(-a), 1 - -1, 1-(-(1)), -(1)^2, -1^2, -(1^2), -(a*b), -(3)*2, 2^(-a), -[a], -({a})]).
terms([-(-), (-)-(-), [-], f(-), a=(\+), \+ (a, b), \+a, \+ \+a, dynamic(dynamic), dynamic(a), f(:-, (:-a))]).
terms([1-2-3, 1-(2-3), 1*(2+3), 2^3^4, (2^3)^4, a:b:c, (a:-b, c;d->e), f((a, b)), [(a:-b)|c], (a|b), {a, b}, a= #]).
terms([a is b, f(a) is [b], a is (b:-c), (a:-b) is c, a mod -1, 1 rdiv 2, "a" is "b", 0 'is a' 1, a 'is a' b]).
terms([no a, no 1, no -1, no [a], no (1+2), no(no), 3 factorial, (1+2)factorial, foo(), 'a b'(c), [a, b|c]]).
terms(['$VAR'(0), '$VAR'(27), '$VAR'(-1), '$VAR'('Name'), '$VAR'(name)]).

deep([1, 2, 3, 4, 5, 6]).
deep(f(g(h(i(j))), b)).
deep([[1, 2, 3], [4, 5, 6], f(x, y)|z]).
deep(1+2+3+4+5).
deep({a, b, c}).

with_options([1+2, {a}, 'A'], [ignore_ops(true)]).
with_options('$VAR'(1), []).
with_options('$VAR'(1), [numbervars(true)]).
with_options(f(X, Y), [variable_names(['X'=X, 'Y'=Y, 'Z'=X])]).
with_options(a=b, [priority(699)]).
with_options(a, [fullstop(true), nl(true)]).
with_options(+, [fullstop(true)]).
with_options('\e', [quoted(true)]).
with_options('A', [quoted=true]).
with_options(g(secret(1)), [portray(true)]).
with_options(a, [unheard_of(true)]).
with_options(a, [quoted(maybe)]).
with_options(a, [quoted]).
with_options(a, [_]).
with_options(a, [priority(1201)]).
with_options(a, [spacing(wide)]).
with_options(f(X), [variable_names([x=X])]).
