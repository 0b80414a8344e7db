// Package clients lists the coding agents whose protocols hooktui speaks.
package clients

import (
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/claude"
	"github.com/hooktui/hooktui/sessions"
)

// Default is the client that a hook is checked against when no session says which one runs it.
func Default() protocol.Client { return claude.Client{} }

// Of is the client that sent an event.
func Of(*sessions.Event) protocol.Client { return Default() }
