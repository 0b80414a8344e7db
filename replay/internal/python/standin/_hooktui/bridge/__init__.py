"""The bridge to Go: the messages, the current event, and the ways in which a hook becomes unknown."""
