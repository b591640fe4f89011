"""One file for each skill; `ensemble` lists them."""
