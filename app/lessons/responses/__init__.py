"""The kinds of answer that a step can take: a choice, a number, words, a goal, a pick, a sketch."""
