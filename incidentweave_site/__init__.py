"""Settings, root URLs and the commands that start the site."""
