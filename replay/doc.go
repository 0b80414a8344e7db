// Package replay decides what hooks do at each event, and says why.
//
// An [Engine] takes a list of [Hook] values and a session's events in order. For each event it gives a [Result]: a
// [Decision] for every hook that listens, with its trace, blocks and prompt, and the reply that the client would get.
// The engine prints nothing and calls no model of its own accord.
//
// Call [Engine.Replay] for each event in turn, or [Engine.Advance] or [Engine.Survey] where the outcomes are enough.
// [Engine.Explain], [Engine.Suppose] and [Engine.Preview] then look again at any event that the engine has come to.
//
// Hooks come from a loader below this package, such as gatefile. A program can also write its own [Condition] and
// [Handler], which see the event and the session's state through a [Scope].
package replay
