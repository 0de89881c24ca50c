"""The local page of `publish preview`: a thin layer over the library that the other commands use."""
