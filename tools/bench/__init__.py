"""One module a benchmark, each with a `main(arguments)` that prints figures and method."""
