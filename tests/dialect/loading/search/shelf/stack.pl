:- module(course_stack, [empty_stack/1]).
empty_stack([]).
