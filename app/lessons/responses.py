"""Every kind of answer that a step can take."""

from app.lessons.goals import Goal
from app.lessons.picks import PickCurve, PickPlace, PickPoint
from app.lessons.questions import Choose, Describe, Estimate
from app.lessons.sketches import Sketch

Pick = PickPlace | PickPoint | PickCurve
OnPlot = Pick | Sketch  # these are given on one plot, and marked against it
Response = Choose | Estimate | Describe | Goal | OnPlot
