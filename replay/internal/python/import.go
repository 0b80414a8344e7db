package python

import (
	"encoding/json"
	"fmt"

	"github.com/hooktui/hooktui/replay/internal/engine"
)

// Module is one file to import, under the names that captain-hook gives it.
type Module struct {
	File   string `json:"file"`
	Folder string `json:"folder"`
	// Package is the folder's module name, and Module the file's within it: "" for __init__.py.
	Package string `json:"package"`
	Module  string `json:"module"`
	// Prefix starts the names of the folder's hooks.
	Prefix       string `json:"prefix"`
	BuiltinPacks string `json:"builtin_packs"`
	Project      string `json:"project"`
	// Manifests are the pack.toml files of all that is loaded, since a pack's tool aliases hold for every hook.
	Manifests []string `json:"manifests"`
	// Pack names the pack that holds it, or is "".
	Pack string `json:"pack"`
}

// Outcome is what came of importing a module.
type Outcome struct {
	Hooks []*engine.Hook
	// Problems are those that belong to no one hook.
	Problems []engine.Problem
	// Files are the user's sources that have been read.
	Files   []string
	Printed string
	// Failure is nil if the module ran to its end.
	Failure *Failure
}

// Failure is why an import ended early, with the user's line.
type Failure struct {
	Source     engine.Source
	Type, Text string
}

// Import runs one more module. All imports come before the first callback. The error is about the interpreter.
func (rt *Runtime) Import(m Module) (Outcome, error) {
	c, err := rt.acquire(false)
	if err != nil {
		return Outcome{}, err
	}
	r, l := rt.load(c, m)
	o := Outcome{Problems: l.unused, Printed: r.Printed, Failure: rt.failure(m, r)}
	_ = json.Unmarshal(r.Value, &o.Files) // a failure has none
	o.Files = append(o.Files, l.files...)
	if r.Fault != nil && r.Fault.File != "" {
		o.Files = append(o.Files, r.Fault.File)
	}
	if c.dead || r.Fault != nil && r.Fault.Type == overdue {
		c.kill() // every later process would be lost to this module too, so they go without it and its hooks
		return o, nil
	}
	o.Hooks, rt.modules = l.finish(), append(rt.modules, imported{m, l.declared})
	rt.keep(c)
	return o, nil
}

func (rt *Runtime) load(c *child, m Module) (reply, *loading) {
	l, limit := &loading{rt: rt}, 2*rt.config.Timeout
	return c.request(map[string]any{"load": m, "seconds": limit.Seconds()}, limit, (&callContext{loading: l}).answer), l
}

func (rt *Runtime) failure(m Module, r reply) *Failure {
	if r.Fault == nil && r.Unknown == nil {
		return nil
	}
	f := &Failure{Source: engine.Source{File: rt.show(m.File)}}
	if r.Fault != nil {
		f.Type, f.Text = r.Fault.Type, r.Fault.Text
		if r.Fault.File != "" {
			f.Source = engine.Source{File: rt.show(r.Fault.File), Line: r.Fault.Line}
		}
	}
	switch {
	case f.Type == overdue:
		f.Text = fmt.Sprintf("it was still running after %v", 2*rt.config.Timeout)
	case r.Unknown != nil:
		f.Type, f.Text = "Refused", r.Unknown.Why
	}
	return f
}
