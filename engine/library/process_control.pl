% SWI-Prolog's controls over its process: its locks, its stacks and its screen.

:- module(process_control, [with_mutex/2, set_prolog_stack/2, tty_clear/0]).

:- meta_predicate with_mutex(+, 0).

%!  with_mutex(+Name, :Goal) is semidet.
%   The same as once(Goal), as an engine has only one thread.

with_mutex(_, Goal) :-
    once(Goal).

%!  set_prolog_stack(+Stack, +Setting) is det.
%   Succeeds, and changes nothing: the stacks grow as they need to, up to the limit that --stack-limit sets.

set_prolog_stack(Stack, Setting) :-
    must_be(atom, Stack),
    must_be(compound, Setting).

%!  tty_clear is det.
%   Clears the terminal's screen.

tty_clear :-
    write('\e[H\e[2J').
