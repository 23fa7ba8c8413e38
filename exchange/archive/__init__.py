"""A whole project as one file, to keep or to move to another installation."""
