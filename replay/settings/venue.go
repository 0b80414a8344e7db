package settings

import (
	"reflect"
	"slices"
	"sync"

	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/stage"
)

// A venue keeps one stage for as long as the scene allows. It is locked while a command runs there.
type venue struct {
	sync.Mutex
	stage   *stage.Stage
	options stage.Options
	hooks   []*replay.Hook            // that the options were made for
	stale   bool                      // the hooks' files may have been saved
	named   map[*replay.Hook][]string // the namedFiles of the hooks that have run since
}

func (v *venue) close() error {
	v.Lock()
	defer v.Unlock()
	return v.strike()
}

func (v *venue) strike() error {
	if v.stage == nil {
		return nil
	}
	defer func() { v.stage = nil }()
	return v.stage.Close()
}

// clean makes the next run start with nothing left of earlier ones, and with the hooks' files as they are then.
func (v *venue) clean() {
	v.stale = true
	if v.stage == nil {
		return
	}
	err := v.stage.Reset()
	if err == nil {
		_, err = v.stage.Restore() // a shell may have written there
	}
	if err != nil {
		_ = v.strike() // the next run makes a new one
	}
}

func (v *venue) stand(mode sandbox.Mode, scene Scene, q Request) (s *stage.Stage, err error) {
	o := v.options
	o.Mode, o.Session, o.Project = mode, scene.Session, ""
	if scene.Project != nil {
		o.Project = scene.Project.Dir()
	}
	v.stale = v.stale || !slices.Equal(v.hooks, scene.Hooks) || o.Project != v.options.Project
	if v.stale {
		showOwn(&o, scene.Hooks)
		v.named = nil
	}
	if o.Session != v.options.Session || o.Project != v.options.Project ||
		!reflect.DeepEqual(o.Own, v.options.Own) || !slices.Equal(o.Outside, v.options.Outside) {
		_ = v.strike() // what is left of it goes when the program ends
	}
	v.options, v.hooks = o, scene.Hooks
	if v.stage == nil {
		v.stage, err = stage.Open(o)
	} else if v.stale {
		err = v.stage.Copy().Refresh()
	}
	if err != nil {
		return nil, err
	}
	v.stale = false
	if err := v.stage.Copy().Lay(q.Files); err != nil {
		return nil, err
	}
	return v.stage, v.stage.Stand(q.Event)
}

// outdated lists the files that a hook names and that the stage, where it stands, does not have as they are today.
func (v *venue) outdated(hook *replay.Hook) []string {
	if v.options.Session == nil || v.options.Project == "" {
		return nil
	}
	if v.named == nil {
		v.named = map[*replay.Hook][]string{}
	}
	if _, known := v.named[hook]; !known {
		v.named[hook] = handlerOf(hook).namedFiles(v.options.Project)
	}
	return v.stage.Copy().Outdated(v.named[hook])
}
