"""`weave`, the default system: a learned filter, topics, incidents and links."""
