% Capturing output. An exception ends a capture by itself: see Streams::unwind.

:- module('$capture', [with_output_to/2]).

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
