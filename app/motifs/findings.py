"""The released path of app/wording/findings.py. Nothing in the app imports it."""

from app.wording.findings import Finding, Topic, describe_position

__all__ = ["Finding", "Topic", "describe_position"]
