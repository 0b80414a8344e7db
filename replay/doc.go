// Package replay decides what hooks do at each event, and says why.
//
// An [Engine] takes a list of [Hook] values and a session's events in order. For each event it gives a [Result]: a
// [Decision] for every hook that listens, with its trace, blocks and prompt, and the reply that the client would get.
// The engine prints nothing and calls no model of its own accord.
//
// Call the engine's Replay for each event in turn, or Advance or Survey where the outcomes are enough. Explain then
// decides any event that the engine has come to again, in full.
//
// Hooks come from a loader below this package: gatefile, pyhooks or settings.
package replay
