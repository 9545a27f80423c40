"""The Openings screen, with the explorer and the repertoire; and rehearsing."""
