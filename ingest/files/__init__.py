"""Reading files and downloaded replies into documents."""
