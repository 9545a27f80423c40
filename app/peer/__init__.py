"""Playing a friend with no server, live or by link. See docs/developers/peer-protocol.md."""
