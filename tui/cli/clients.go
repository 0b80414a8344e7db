package cli

import (
	"slices"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/bundle"
	"github.com/hooktui/hooktui/replay/history"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
	"github.com/spf13/cobra"
)

func clientFlag(cmd *cobra.Command, client *string, usage string) {
	var names []string
	for _, c := range settings.Clients() {
		names = append(names, c.Name)
	}
	choiceFlag(cmd, client, "client", usage, names...)
}

// serve adds a client to those whose configuration is loaded. "" adds none.
func (f *hookFlags) serve(client string) {
	if client != "" && !slices.Contains(f.clients, client) {
		f.clients = append(f.clients, client)
	}
}

// serveAll sets the clients to those of a batch's sessions and bundles.
func (f *hookFlags) serveAll(b *history.Batch) {
	f.clients = nil
	for _, source := range b.Sources {
		if !source.IsBundle {
			f.serve(clientOfFile(source.Path))
		} else if opened, err := bundle.Open(source.Path); err == nil { // the walk reports one that is broken
			f.serve(opened.Session().Client())
		}
	}
}

// clientOfFile names the client that wrote a transcript. It is "" if that cannot be told.
func clientOfFile(path string) string {
	head, err := disk.ReadHead(path, sessions.HeadSize)
	if err != nil || len(head) == 0 {
		return ""
	}
	return sessions.ClientOf(head)
}
