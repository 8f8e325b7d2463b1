% Included by a dialect file that is a list of `case(Goal).` facts. main/0 prints each goal and its first answers.
% An answer ends with ` ;` if it left a choice point. Of an error, only the formal term is shown.

main :-
    forall(case(Goal), show_case(Goal)).

show_case(Goal) :-
    write('?- '),
    show_term(Goal),
    nl,
    term_variables(Goal, Variables),
    catch(show_answers(Goal, Variables), Ball, show_ball(Ball)).

show_answers(Goal, Variables) :-
    Count = count(0),
    call_cleanup(Goal, Finished = true),
    write('   '),
    show_term(Variables),
    arg(1, Count, Before),
    Shown is Before + 1,
    nb_setarg(1, Count, Shown),
    (   Finished == true
    ->  write('.\n')
    ;   Shown >= 8
    ->  write(' ; ...\n')
    ;   write(' ;\n'),
        fail
    ),
    !.
show_answers(_, _) :-
    write('   false.\n').

show_ball(Ball) :-
    (   nonvar(Ball), Ball = error(Formal, _)
    ->  write('   error: '), show_term(Formal)
    ;   write('   thrown: '), show_term(Ball)
    ),
    nl.

show_term(Term) :-
    \+ \+ ( copy_term(Term, Copy, Residue),
            numbervars(Copy-Residue, 0, _),
            writeq(Copy),
            ( Residue == [] -> true ; write(' if '), writeq(Residue) )
          ).
