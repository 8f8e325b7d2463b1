% library(pure_input): grammars over files, which are read as they are needed.
:- use_module(library(pure_input)).
:- use_module(library(pio)).
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).
:- include('../cases').

parse(Grammar, Text) :- parse(Grammar, Text, []).
parse(Grammar, Text, Options) :-
    tmp_file(text, File),
    setup_call_cleanup(open(File, write, Stream), write(Stream, Text), close(Stream)),
    call_cleanup(once(phrase_from_file(Grammar, File, Options)), delete_file(File)).

pair(A-B) --> integer(A), blanks, integer(B), blanks.

sum(Before, Sum) --> ( integer(N) -> blanks, { After is Before + N }, sum(After, Sum) ; { Sum = Before } ).

% The first alternative reads many blocks before it fails.
long_sum(Sum) :-
    numlist(1, 5000, Numbers),
    atomic_list_concat(Numbers, '\n', Text),
    parse(( sum(0, 0) ; sum(0, Sum) ), Text).

skip --> string(_), eos.

place(Line:Column:Count) --> lazy_list_location(file(_, Line, Column, Count)).

refused(Text, Message-Line-Column) :-
    catch(parse(( "ab\nc", syntax_error(no_d) ), Text), error(syntax_error(Message), file(_, Line, Column, _)), true).

streamed(Grammar, Text) :- open_string(Text, Stream), once(phrase_from_stream(Grammar, Stream)).
front(Text, [A, B]) :- open_string(Text, Stream), stream_to_lazy_list(Stream, List), List = [A, B|_].

case(parse(pair(_), '3 4\n')).
case(parse(pair(_), '3 4 5')).
case(parse(eos, '')).
case(parse(sequence(integer, `,`, _), '1,2,3')).
case(parse([_, _], ab, [type(binary)])).
case(long_sum(_)).
case(parse(( "ab\nc", place(_), lazy_list_character_count(_), skip ), 'ab\ncd\nef')).
case(refused('ab\ncd', _)).
case(phrase(( "a", lazy_list_location(_) ), `abc`, _)).
case(streamed(pair(_), "1 2")).
case(front("xyz", _)).
case(phrase_from_file(eos, 'no such file')).
