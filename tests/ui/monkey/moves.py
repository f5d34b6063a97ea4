"""What each group of the monkey's moves has to work with."""

from PySide6.QtTest import QTest

from tests.ui.driver import LEFT


def click(button):
    """Returns whether the button was there to be clicked."""
    if usable := button.isVisible() and button.isEnabled():
        QTest.mouseClick(button, LEFT)
    return usable


class Moves:
    def __init__(self, monkey):
        self.monkey = monkey
        self.driver = monkey.driver
        self.window = monkey.window
        self.random = monkey.random
        self.watchdog = monkey.watchdog
        self.done = monkey.done

    def goals(self):
        """The name of each thing that must be visited, with the move that aims at it."""
        return {}

    def weights(self):
        """The moves that are made at random, each with how often."""
        return {}

    def stop_presenting(self):
        if self.window.lesson_player.presenting:
            self.window.presenting.toggle()

    def return_to_the_lab(self):
        """From a lecture, Home, the marking or a lesson."""
        self.stop_presenting()
        self.driver.document.finish_typing()
        self.window.home.leave()
        self.window.marking.leave()
        if self.window.lesson_player.lesson:
            self.window.lesson_player.leave()
        self.window.redraw_now()
