"""The Universal Chess Interface, which both engines speak: `client` asks, `server` answers."""
