:- multifile shared/1.
:- dynamic place/1.
:- prolog_load_context(source, Path), file_base_name(Path, Name), writeln(Name).
shared(inner).
place(home).
