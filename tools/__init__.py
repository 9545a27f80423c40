"""The build, the benchmarks and the data generators. Nothing here ships in the page."""
