"""One detector a file. Each returns evidence; `findings` holds the words, `app.analysis` the public names."""
