before.
stop_here.
after.
