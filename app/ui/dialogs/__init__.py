"""Dialogs and controls that more than one screen offers."""
