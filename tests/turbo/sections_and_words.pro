/* The goal comes before the clauses, and
   the connectives are spelled as words. */
nowarnings
code = 2000
Domains
   Crew, boat = symbol
Predicates
   rows(crew, boat)
   steers(Crew, Boat)
   aboard(crew, boat)
   roll_call
Goal
   roll_call and write("all counted") and nl.
Clauses
   rows(ida, heron).  rows(omar, heron).  rows(pia, tern).
   steers(yuri, heron).% no space before this comment
   aboard(Who, Boat) if rows(Who, Boat) or steers(Who, Boat).
   roll_call if
      aboard(Who, heron) and not(steers(Who, heron)) and
      write(Who, " takes an oar\n") and fail.
   roll_call.
