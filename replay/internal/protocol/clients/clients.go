// Package clients lists the coding agents whose protocols hooktui speaks.
package clients

import (
	"slices"

	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/claude"
	"github.com/hooktui/hooktui/replay/internal/protocol/codex"
	"github.com/hooktui/hooktui/sessions"
)

var all = []protocol.Client{claude.Client{}, codex.Client{}}

// All lists the clients, the default first.
func All() []protocol.Client { return slices.Clone(all) }

// Default is the client that a hook is checked against when nothing says which one runs it.
func Default() protocol.Client { return all[0] }

// Named is the client of that name, or else the default.
func Named(name string) protocol.Client {
	return all[max(0, slices.IndexFunc(all, func(c protocol.Client) bool { return c.Traits().Name == name }))]
}

// Of is the client that sent an event.
func Of(ev *sessions.Event) protocol.Client { return Named(ev.Client()) }

// Events are the events of all clients.
func Events() (events []string) {
	for _, c := range all {
		events = append(events, c.Events()...)
	}
	return events
}

// Tools are the tools of all clients.
func Tools() (tools []string) {
	for _, c := range all {
		tools = append(tools, c.Tools()...)
	}
	return tools
}
