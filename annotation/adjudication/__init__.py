"""From several coders' networks, through a draft that adjudicators settle, to versions of gold."""
