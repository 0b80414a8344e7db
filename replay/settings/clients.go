package settings

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
)

// Client is a coding agent whose configuration can be loaded.
type Client struct {
	// Traits has its Name, such as codex, and its Folder in a project, such as .codex.
	*protocol.Traits
}

// Clients lists the clients of those names, or with none all of them. Claude Code comes first.
func Clients(names ...string) (list []Client) {
	for _, c := range clients.All() {
		if len(names) == 0 || slices.Contains(names, c.Traits().Name) {
			list = append(list, Client{c.Traits()})
		}
	}
	return list
}

// Homes has each client's own folder by the client's name: normally ~/.claude and ~/.codex.
func Homes() map[string]string {
	homes := map[string]string{}
	for _, c := range Clients() {
		homes[c.Name] = c.Home()
	}
	return homes
}

// IsClientFolder reports whether a folder has the name of a client's, such as .claude.
func IsClientFolder(dir string) bool {
	return slices.ContainsFunc(Clients(), func(c Client) bool { return c.Folder == filepath.Base(dir) })
}

// IsSettings reports whether a file's extension is one that a client's configuration has.
func IsSettings(path string) bool {
	return slices.Contains([]string{".json", ".toml", ".md"}, strings.ToLower(filepath.Ext(path)))
}

// IsSkill reports whether a file has the name of one in which some client's skills declare hooks.
func IsSkill(path string) bool {
	return slices.ContainsFunc(Clients(), func(c Client) bool { return c.SkillFile == filepath.Base(path) })
}

// pluginTraits are those of the client whose plugins are loaded. Its variables are checked in any client's hooks, since
// people copy them across.
func pluginTraits() *protocol.Traits { return clients.Default().Traits() }

// pluginRootWord is how a command names its plugin's folder.
func pluginRootWord() string { return "${" + pluginTraits().PluginRoot + "}" }

// ManagedDir is the default client's folder of the settings that an organisation manages.
func ManagedDir() string { return clients.Default().Traits().ManagedDir() }

// Found is where a client would look for a project's hooks.
type Found struct {
	protocol.Found
	client protocol.Client
}

// Discover finds the files that hold a project's hooks. Managed settings are read from managedDirs, normally
// [ManagedDir]. A file that is broken is listed, for [Load] to say why.
func (c Client) Discover(o Options, managedDirs ...string) Found {
	client := clients.Named(c.Name)
	at := protocol.Places{Project: o.Project, Home: o.Homes[c.Name], Managed: managedDirs, Trusting: o.Trusting}
	return Found{client.Find(at), client}
}

func (f Found) holds(path string) bool { return slices.Contains(f.Files, disk.Absolute(path)) }
