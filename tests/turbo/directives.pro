trace  count, show
shorttrace
NoWarnings nobreak
diagnostics check_determ check_cmpio
code=3000 trail = 100
heap = 0 stack = 2000 errorlevel = 1
CONSTANTS
  Debug = 1.
  base = 0x10
  perms = 0o17
  twice = base + base
global domains
  n = integer
GLOBAL PREDICATES
  count(n) - (o) language c
DOMAINS
PREDICATES show
clauses
ifdef debug
  count(1).
  ifndef base count(2). elsedef count(3). enddef
elsedef
  count(4).
enddef
ifdef absent
  count(5).
enddef
Clauses show:-count(N),write(N,' '),fail;X=twice*perms,write(X),nl.
goal show