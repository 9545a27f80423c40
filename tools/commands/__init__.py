"""One module a command of run.py, each with a `main(arguments)`."""
