"""Makes many hand-ins cheaply: each is a real PDF with real data, but prints only its head."""

from app.homework import hand_in as hand_ins
from app.homework.printing.pages import drawn
from app.homework.printing.paper import Paper


def quick_pdf(hand_in, data=None):
    """`data` is a text to attach in place of the hand-in's own."""
    attachment = hand_ins.ATTACHMENT_NAME, hand_ins.dumps(hand_in) if data is None else data
    paper = Paper(hand_ins.HAND_IN_KIND, hand_in.title, 0, [], hand_in.name, attachment=attachment)
    return drawn(paper).pdf()
