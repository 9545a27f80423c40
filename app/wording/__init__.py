"""Every sentence about chess. The layers below find claims, and these modules put them into words."""
