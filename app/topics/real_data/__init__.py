"""The tab Real data."""

from app.topics.real_data import draw_a_digit, learning_from_a_table, the_students, the_vote_at_work

TOPICS = (
    the_students.TOPIC,
    the_vote_at_work.TOPIC,
    draw_a_digit.TOPIC,
    learning_from_a_table.TOPIC,
)
