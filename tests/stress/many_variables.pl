% A built-in that needs a table entry for each variable of a term asks for that memory first.
% Answer: [no_room,no_room,no_room]
% Memory: 100 MB
% Options: --stack-limit 64m
main :-
    length(List, 2000000),
    Goals = [portray_clause(List), write_canonical(List), List-a =@= List-b],
    maplist(outcome, Goals, Outcomes),
    print(Outcomes), nl.

outcome(Goal, Outcome) :-
    catch(( ignore(Goal), Outcome = done ), error(resource_error(memory), _), Outcome = no_room).
