"""The default system: learned rankings of dates, and of the sentences for each."""
