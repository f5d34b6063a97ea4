"""Lessons on paper: a worksheet, its key, and a student's answers.

A Paper is computed first, in any thread. Matplotlib then draws its pictures, in the window's thread
if there is one, and Typst sets the pages.
"""
