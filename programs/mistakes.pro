% mistakes.pro: part of search.pro and games.pro, which reports a bad answer at the clause that gave it
%
% Each error is error(Formal, context(clause(Reference), Reason)). Reference is
% that of the clause to look at, and is left unbound if that cannot be told.

:- module(course_mistakes,
          [ wrong_answer/4, not_a_number/1, not_a_player/1, not_a_grid/2, no_answer/2,
            not_a_strategy/1, not_a_test/1
          ]).
:- use_module(library(lists)).

%!  wrong_answer(+Formal, +Answer, +Wanted, +Advice) is det.
%   Raises an error: the program proved Answer, whose last argument is not what
%   was Wanted.

wrong_answer(Formal, Answer, Wanted, Advice) :-
    functor(Answer, Name, Arity),
    arg(Arity, Answer, Found),
    ignore(catch(proved_by(Answer, Reference), error(_, _), fail)),
    (   var(Found) -> Shown = 'no value' ; term_text(Found, Shown) ),
    term_text(Answer, Whole),
    format(atom(Reason), "`~q/~d` must give ~w, but gave ~w, in ~w~n~w", [Name, Arity, Wanted, Shown, Whole, Advice]),
    throw(error(Formal, context(clause(Reference), Reason))).

%!  not_a_number(+Answer) is det.
%!  not_a_player(+Answer) is det.
%   Arithmetic raises an error on the last argument of Answer.

not_a_number(Answer) :-
    not_evaluable(Answer, 'a number', 'make its last argument a number, or compute that with `is`').

not_a_player(Answer) :-
    not_evaluable(Answer, 'the winner as +1 or -1', 'MAX is +1, and MIN is -1').

not_evaluable(Answer, Wanted, Advice) :-
    functor(Answer, _, Arity),
    arg(Arity, Answer, Found),
    catch(_ is Found, error(Formal, _), wrong_answer(Formal, Answer, Wanted, Advice)).

%!  not_a_grid(+State, +Rows) is det.
%   The program's state_picture/2 gave Rows, which are not a list of lists.

not_a_grid(State, Rows) :-
    wrong_answer(type_error(grid, Rows), state_picture(State, Rows), 'a list of rows',
                 'make each row a list of squares, as in `[[x, o], [o, x]]`').

%!  no_answer(+Formal, +Question) is det.
%   Raises an error: Question failed, and it must have an answer.

no_answer(Formal, Question) :-
    functor(Question, Name, Arity),
    functor(Any, Name, Arity),
    term_text(Question, Shown),
    ignore(catch(( clause(user:Question, _, Reference) ; clause(user:Any, _, Reference) ), error(_, _), fail)),
    format(atom(Reason), "`~q/~d` must give a value for every state, but ~w fails~nadd a clause for such states",
           [Name, Arity, Shown]),
    throw(error(Formal, context(clause(Reference), Reason))).

%!  not_a_strategy(+Term) is det.
%   Raises an error: Term names no search that can be shown step by step.

not_a_strategy(Term) :-
    term_text(Term, Shown),
    format(atom(Reason), "~w is not a strategy that can be shown~nuse ~w, ~w or no_closed(Strategy)",
           [ Shown, 'dfs, dfs_no_cycles, dfs_no_cycles_deep, bfs, hill, best',
             'algorithm_a, algorithm_a(H), a_star, a_star(H)'
           ]),
    throw(error(domain_error(strategy, Term), context(clause(_), Reason))).

%!  not_a_test(+Term) is det.
%   Raises an error: the goal is satisfies(Term), and Term cannot be called.

not_a_test(Term) :-
    term_text(satisfies(Term), Shown),
    format(atom(Reason), "~w names no test~n~w",
           [Shown, 'write `satisfies(done)`, where `done(State)` holds of each goal state']),
    throw(error(type_error(callable, Term), context(clause(_), Reason))).

% Only if several clauses could have given Answer are they run again, in silence, to see which does.
proved_by(Answer, Reference) :-
    findall(Candidate, clause(user:Answer, _, Candidate), Candidates),
    (   Candidates = [Reference]
    ->  true
    ;   Answer =.. Parts,
        append(Inputs, [_], Parts),
        append(Inputs, [_], Open),
        copy_term(Open, Fresh),
        Again =.. Fresh,
        with_output_to(string(_),
                       ( member(Reference, Candidates),
                         clause(user:Again, Body, Reference),
                         call(user:Body),
                         Again =@= Answer
                       ))
    ).

term_text(Term, Text) :-
    copy_term(Term, Copy, _),
    numbervars(Copy, 0, _, [singletons(true)]),
    format(atom(Text), "`~W`", [Copy, [quoted(true), numbervars(true), spacing(next_argument), max_depth(12)]]).
