% The kinds of output that run goals. An exception ends a capture by itself: see Streams::unwind.

:- module('$output', [with_output_to/2, '$format_after'/4, '$format_styled'/4]).

:- meta_predicate with_output_to(?, 0).

%!  with_output_to(+Sink, :Goal) is semidet.
%   Runs Goal once, and gives what it writes to Sink: atom(A), string(S), codes(Cs) or chars(Cs).
with_output_to(Sink, Goal) :-
    '$begin_capture'(Sink),
    (   call(Goal)
    ->  '$end_capture'(Sink)
    ;   '$drop_capture',
        fail
    ).

%   '$format_after'(+Pairs, +Sink, +Template, +Arguments)
%   Finishes a call of format/3 with ~p or ~@. Each pair is a goal and the argument that its output becomes.
'$format_after'([], Sink, Template, Arguments) :-
    '$format'(Sink, Template, Arguments).
'$format_after'([Goal-Text|Pairs], Sink, Template, Arguments) :-
    with_output_to(string(Text), Goal),
    '$format_after'(Pairs, Sink, Template, Arguments).

%   '$format_styled'(+Escape, +Ignored, +Template, +Arguments)
%   Finishes a call of ansi_format/3 on a terminal.
'$format_styled'(Escape, Ignored, Template, Arguments) :-
    '$ignored_options'(ansi_format/3, Ignored),
    setup_call_cleanup('$write_escape'(Escape), format(Template, Arguments), '$write_escape'('\e[0m')).
