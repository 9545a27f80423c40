"""The build: `payloads` says what ships, `site` lays it out, and `cache` skips what is not stale."""
