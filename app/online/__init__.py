"""Playing a friend with no server: live over any channel of text, or by link. See docs/friends.md."""
