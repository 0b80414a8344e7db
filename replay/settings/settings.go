// Package settings loads the hooks that a coding agent, the client, runs itself. For Claude Code they are those of
// settings files, of plugins, and in the front matter of skills, agents and commands. For Codex CLI they are those of
// hooks.json and config.toml.
//
// Each handler becomes a standalone [replay.Hook], whose Kind is its type. Loading and replaying run nothing. A command
// runs only through a [Runner], at the events that it was told to allow.
package settings

import (
	"cmp"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/replay/internal/protocol/clients"
	"github.com/hooktui/hooktui/replay/settings/internal/filter"
)

// Options say where a file's hooks stand. The zero value takes the file by itself.
type Options struct {
	// Project is the folder in which the commands' scripts are looked for. With "" those of the project go unchecked.
	Project string
	// Today is set where Project is an earlier version of a project. It is the real one, which a command may name.
	Today string
	// Found is what [Client.Discover] found, for a file that is among it. Another of those files may turn this one's
	// hooks off.
	Found Found
	// Client names the client to read a file as, if the file's name and place do not show whose it is.
	Client string
	// Homes has each client's own folder by the client's name, as [Homes] gives them.
	Homes map[string]string
	// Trusting takes every hook for trusted, where the client runs only those that the person has trusted.
	Trusting bool
}

// File is what one file declares.
type File struct {
	Hooks []*replay.Hook
	// Problems are those of entries that became no hook. The others are with their hooks.
	Problems    []replay.Problem
	Dispatchers []Dispatcher
	// Includes are, for a plugin's manifest, all the files that hold that plugin's hooks.
	Includes []string
}

// Load reads one file of a client's configuration. It fails for a file that cannot be read or parsed, of which the
// client would load nothing either.
func Load(path string, o Options) (*File, error) {
	client, declared, err := o.read(path)
	if err != nil {
		return nil, err
	}
	file := build(declared, place{client: client, project: o.project(), today: o.Today})
	file.readFocus(path, o.Found)
	return file, nil
}

func (o Options) project() string {
	if o.Project == "" {
		return ""
	}
	return disk.Absolute(o.Project)
}

func (o Options) read(path string) (protocol.Client, *protocol.Declared, error) {
	if o.Found.holds(path) {
		declared, err := o.Found.Load(path, o.project())
		return o.Found.client, declared, err
	}
	client := clients.Named(o.Client)
	for _, c := range clients.All() {
		if c.Claims(path, o.Homes[c.Traits().Name]) {
			client = c
		}
	}
	declared, err := client.Load(path,
		protocol.Places{Project: o.project(), Home: o.Homes[client.Traits().Name], Trusting: o.Trusting})
	return client, declared, err
}

// Parse is [Load] for a JSON file's text, taken by itself. It reads no config file, and none of its commands can be
// run.
func Parse(name, text string) (*File, error) {
	root, err := protocol.JSON.Text(name, text)
	if err != nil {
		return nil, err
	}
	client := clients.Named(root.Get(clientKey).Str())
	declared := client.Parse(name, root)
	for _, e := range declared.Entries {
		e.Off = cmp.Or(root.Get(offKey).Str(), e.Off)
	}
	return build(declared, place{client: client, kept: keptIn(root), inert: true}), nil
}

func build(declared *protocol.Declared, p place) *File {
	file := &File{Problems: declared.Problems, Includes: declared.Includes}
	for _, e := range declared.Entries {
		h := &handler{Entry: e, place: p, rule: filter.ParseRule(e.If)}
		h.rule.Aliases = e.Matcher.Aliases
		if d, ok := h.dispatcher(e.Source); ok {
			file.Dispatchers, file.Problems = append(file.Dispatchers, d), append(file.Problems, h.problems()...)
			continue
		}
		file.Hooks = append(file.Hooks, &replay.Hook{
			Kind: e.Kind, Source: e.Source, Summary: display.Brief(h.shown(), 200), Events: []string{e.Event},
			Async: e.Async, Standalone: true, Client: p.client.Traits().Name, Handler: h, Problems: h.problems(),
			Focus: h.focusConfig(),
		})
	}
	nameHooks(file.Hooks)
	return file
}
