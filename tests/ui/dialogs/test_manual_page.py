"""The derivation of the free entropy, as the Help menu shows it."""

import re

from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QTextBrowser

from app import FREE_ENTROPY_PAGE


def test_every_formula_of_the_page_is_typeset_and_fits(driver):
    driver.menu("Help", "Free entropy")
    browser = driver.window.findChild(QTextBrowser)
    names = re.findall(r'<img src="([^"]+)"', browser.toHtml())
    assert 2 * len(names) == FREE_ENTROPY_PAGE.read_text(encoding="utf-8").count("$$")
    for name in names:
        picture = browser.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(name))
        assert 50 < picture.deviceIndependentSize().width() < browser.viewport().width()
    assert "12. Keep the largest term." in browser.toPlainText()
