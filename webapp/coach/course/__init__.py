"""The course, from a first hand to a counted shoe: steps that teach, drill and test."""
