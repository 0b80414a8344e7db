"""The stand-in for captain_hook and cc_transcript. It declares hooks and runs their callbacks; Go decides.

Each layer imports only those listed before it, and no module is part of an import cycle:

    bridge    the line to Go, the current event, and what happens when a hook uses something that hooktui lacks
    host      loads hook files, and keeps them from changing anything or reading outside the project
    session   cc_transcript's face: transcripts, tool calls, shell commands and files
    face      captain-hook's face: primitives, conditions, events, contexts, state and inline tests
    standins  makes `import captain_hook` find the names in `session` and `face`
    server    answers Go's requests

Modules are compiled at each start, so one that few hooks need is imported inside the function that uses it.
"""
