"""Kibitz: a chess app and coach that runs wholly in the browser."""
