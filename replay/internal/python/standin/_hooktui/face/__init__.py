"""captain-hook's face: the names that a hook file imports to declare hooks, and the `evt` that they get."""
