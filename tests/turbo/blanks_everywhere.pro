nowarnings
trace p,q
code=3000
shorttrace
domains
list=integer *
predicates
p (list ,integer ) .
q .
clauses
p ([ ] ,0 ) .
p ( [ H | T ] , S ) : - p (T , S1 ) , S = S1+H .
q:-p([1,2,3],S),write(S);write(no).
goal
q,!.

