from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QTextBrowser


def test_typing_narrows_the_glossary(driver):
    driver.menu("Help", "Glossary")
    page = driver.window.findChild(QTextBrowser)
    box = page.window().findChild(QLineEdit)
    assert page.window().focusWidget() is box
    QTest.keyClicks(box, "pocket")
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert page.isVisible()
    assert page.toPlainText().split()[0] == "Pocket" and "Gibbs" not in page.toPlainText()
    QTest.keyClicks(box, "zz")
    assert page.toPlainText().startswith("No term")
    page.window().close()
