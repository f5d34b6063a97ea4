"""Every kind of answer that a step can take."""

from app.lessons.responses.goals import Goal
from app.lessons.responses.picks import PickCurve, PickPlace, PickPoint
from app.lessons.responses.questions import Choose, Describe, Estimate
from app.lessons.responses.sketches import Sketch

Pick = PickPlace | PickPoint | PickCurve
OnPlot = Pick | Sketch  # these are given on one plot, and marked against it
Response = Choose | Estimate | Describe | Goal | OnPlot
