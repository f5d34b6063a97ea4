"""A lesson as homework: handing it out, printing it, handing it in, and marking a class."""
