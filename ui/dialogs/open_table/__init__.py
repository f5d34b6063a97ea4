"""The dialog that opens a table. It has a page for points and a page for features."""
