"""A learner's progress and report card."""
