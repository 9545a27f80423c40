"""The Play screen: a game against the computer, or between two people at this device."""
