"""The main window, its menus, and its Contents page."""
