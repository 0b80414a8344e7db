// Package engine decides what hooks do at each event, and says why. Package replay names the part of it that other
// programs may use; the loaders and the work behind the commands use the rest.
//
// An [Engine] takes each [Hook] that listens to an event through the steps of dispatch.go, and then runs its [Handler].
// A [Condition] or a handler sees the event and the session's state through a [Scope], and adds steps to its trace.
package engine
