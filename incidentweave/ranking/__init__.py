"""What an annotator is offered first: incidents for a passage, and pairs of incidents."""
