// Package contexts builds the text that an LLM hook sends to the model.
//
// A [Prompt] is a system text, tagged blocks and a closing question. A [Context] computes one such block from a hook
// event: the text that an edit replaces, the constructs that it introduces, the user's requests. [ApplyContexts]
// clips each to a budget and adds it to a prompt, and reports what became of every block as data.
//
// Lengths count Unicode code points, and whitespace is Python's, so that the bytes equal captain-hook's.
package contexts
