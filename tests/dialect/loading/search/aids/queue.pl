:- module(course_queue, [empty_queue/1]).
empty_queue(queue([], [])).
