"""cc_transcript's face: the transcripts, tool calls, shell commands and files that a hook can query."""
