"""Tools that write the generated parts of the manual."""
