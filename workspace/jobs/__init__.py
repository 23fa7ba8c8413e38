"""Background jobs. A Job row holds the state; the queue carries only its id."""
