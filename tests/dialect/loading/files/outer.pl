:- multifile shared/1.
:- ensure_loaded(inner).
:- initialization(writeln(outer_initialized)).
shared(outer).
part(1).
:- include(part).
part(3).
