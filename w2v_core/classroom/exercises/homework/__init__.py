"""The homework's questions, and the checks that its notebooks call."""

from w2v_core.classroom.exercises.homework.verdicts import grade, passed, self_check

__all__ = ["grade", "passed", "self_check"]
