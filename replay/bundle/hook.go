package bundle

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/contexts/blocks"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/python"
	"github.com/hooktui/hooktui/replay/internal/upstream"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// The languages of a hook's source.
const (
	inYAML     = "gate file"
	inPython   = "python"
	inSettings = "settings"
	// byUpstream is Python too, with the decision that the real captain-hook made.
	byUpstream = "captain-hook"
)

type hook struct {
	Name     string `json:"name"`
	Kind     string `json:"kind"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Language string `json:"language"`
	// Source is the hook's file or, for a settings file, its own entry alone.
	Source string          `json:"source"`
	Frozen json.RawMessage `json:"frozen,omitempty"`
	// Scripts and Run are a command's.
	Scripts []script    `json:"scripts,omitempty"`
	Run     *commandRun `json:"run,omitempty"`
}

// settingsEntry is the handler of a hook from a settings file, whose other entries may hold secrets.
type settingsEntry interface{ Alone(*sessions.Event) string }

func packHook(s Request) hook {
	h := hook{
		Name: s.Hook.Name, Kind: s.Hook.Kind, File: s.Hook.Source.File, Line: s.Hook.Source.Line, Language: inYAML,
		Source: s.Source,
	}
	if entry, ok := s.Hook.Handler.(settingsEntry); ok {
		h.Language, h.Source = inSettings, entry.Alone(s.Event)
		h.packCommand(s)
	} else if frozen := engine.Freeze(s.Engine, s.Hook, s.Event); frozen != nil {
		h.Language, h.Frozen = inPython, frozen
	}
	if s.Hook.Decider != nil {
		h.Language = byUpstream
	}
	return h
}

// Source is the name and the text of the hook's file.
func (b *Bundle) Source() (file, text string) { return b.file.Hook.File, b.file.Hook.Source }

// Load makes the bundle's own hook. It runs no code.
func (b *Bundle) Load() (*replay.Hook, error) {
	h, err := b.file.Hook.unpack()
	if err != nil {
		return nil, fmt.Errorf("the hook in the bundle cannot be loaded: %w", err)
	}
	h.Name, h.Source, h.Tests = b.file.Hook.Name, replay.Source{File: b.file.Hook.File, Line: b.file.Hook.Line}, nil
	if h.Focus != nil && b.file.Focus != nil && b.file.Focus.Config != nil {
		h.Focus = b.file.Focus.Config
	}
	return h, nil
}

func (h hook) unpack() (*replay.Hook, error) {
	var hooks []*replay.Hook
	var err error
	switch h.Language {
	case inPython:
		return python.Thaw(h.Frozen)
	case byUpstream:
		return upstream.Thaw(h.Frozen)
	case inSettings:
		var file *settings.File
		file, err = settings.Parse(h.File, h.Source)
		if err == nil {
			hooks = file.Hooks
		}
	default:
		hooks, err = gatefile.Parse(h.File, h.Source)
	}
	if err != nil {
		return nil, err
	}
	// Masking can change a hashed name, and move lines.
	for _, fits := range []func(*replay.Hook) bool{
		func(own *replay.Hook) bool { return own.Name == h.Name && own.Source.Line == h.Line },
		func(own *replay.Hook) bool { return own.Name == h.Name },
		func(own *replay.Hook) bool { return own.Source.Line == h.Line || len(hooks) == 1 },
	} {
		if i := slices.IndexFunc(hooks, fits); i >= 0 {
			return hooks[i], nil
		}
	}
	return nil, errors.New("its source does not declare it")
}

// Options adds the bundle's state and verdict to o, for an engine that runs these hooks: the bundle's own, or an edited
// version of it. A project, upstream or verdict that o already sets is kept.
func (b *Bundle) Options(o replay.Options, hooks []*replay.Hook) replay.Options {
	name := b.file.Hook.Name
	own := &replay.Hook{Name: name, Kind: b.file.Hook.Kind, Source: replay.Source{File: b.file.Hook.File}}
	if mended := replay.Pair([]*replay.Hook{own}, hooks)[own]; mended != nil {
		name = mended.Name
	} else if len(hooks) == 1 {
		name = hooks[0].Name
	}
	loaded := func(name string) bool {
		return slices.ContainsFunc(hooks, func(h *replay.Hook) bool { return h.Name == name })
	}
	o.Prior.Fires, o.Prior.Focus = nil, b.file.Focus
	for _, f := range b.file.Fires {
		// A hook that fired earlier at this very event, and is loaded, is about to decide that for itself.
		if f.ID() == b.file.Event.id() && f.Hook != b.file.Hook.Name && loaded(f.Hook) {
			continue
		}
		if f.Hook == b.file.Hook.Name {
			f.Hook = name
		}
		o.Prior.Fires = append(o.Prior.Fires, f)
	}
	var switches []blocks.Entry
	for _, s := range b.file.Switches {
		e := blocks.ParseSwitch(s.Arg)
		if !s.On {
			e.Value = blocks.Off()
		}
		switches = append(switches, e)
	}
	o.Blocks, o.Prior.Facts = append(switches, o.Blocks...), b.file.Facts
	if lang := astdiff.Lang(b.file.Grammar); lang != "" && !lang.IsCustom() {
		o.Prior.Lacks = fmt.Sprintf("the bundle was made with the custom language %s; "+
			"replay it in a project whose sgconfig.yml has that", lang)
	}
	if !loaded(b.file.BlockedBy) {
		o.Prior.BlockedBy = b.file.BlockedBy
	}
	if o.Machine.Project == nil && b.file.Gitignore != nil {
		kept := engine.KeptProject{Gitignore: *b.file.Gitignore, Ignored: b.file.Ignored, Links: b.file.Links}
		o.Machine.Project = kept.Project()
	}
	if o.Upstream == "" || o.Upstream == replay.UpstreamAuto {
		o.Upstream = b.file.Upstream
		o.Prior.PlainWindow = o.Upstream != replay.UpstreamAuto && !b.file.ExactWindow
	}
	if o.Verdicts.Default == "" || o.Verdicts.Default == replay.VerdictsRecorded {
		chosen := map[replay.Choice]bool{}
		if b.file.Chosen != nil {
			chosen[replay.Choice{Hook: name, Event: 1}] = *b.file.Chosen
		}
		maps.Copy(chosen, o.Verdicts.Chosen)
		if len(b.file.Answers) > 0 {
			o.Verdicts.Answers = map[replay.Choice][]replay.Answer{{Hook: name, Event: 1}: b.file.Answers}
		}
		o.Verdicts.Chosen = chosen
		if b.file.Verdicts == replay.VerdictsPass || b.file.Verdicts == replay.VerdictsFire {
			o.Verdicts.Default = b.file.Verdicts
		}
	}
	return o
}

// Decide replays the bundle's own hook at its event.
func (b *Bundle) Decide() (*replay.Decision, error) {
	h, err := b.LoadAsSent()
	if err != nil {
		return nil, err
	}
	hooks := []*replay.Hook{h}
	e := replay.New(hooks, b.Options(replay.Options{}, hooks))
	defer e.Close()
	decisions := e.Replay(b.Session().Events()[0]).Decisions
	if len(decisions) == 0 {
		return nil, errors.New("the hook in the bundle does not listen to its event")
	}
	return &decisions[0], nil
}
