"""The installed `kibitz` command. The app itself is in app/, and ships here already built."""
