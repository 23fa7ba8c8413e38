"""From text to terms and weights."""
