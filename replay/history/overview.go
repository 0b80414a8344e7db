package history

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

// Overview is what transcripts recorded of hooks, whether or not those are loaded. A hook that succeeds in silence
// mostly leaves no record, and such a run is not counted.
type Overview struct {
	// Records has the hook with the most blocks first, and of equals the one that took longest.
	Records  []*Record
	Findings []Finding
}

// Record adds up the recorded runs of one hook at one kind of event.
type Record struct {
	// Command is "" for the runs that cannot be traced to a hook. Suspects then names the loaded hooks that can have
	// left them.
	Command, Event string
	Suspects       []string
	// Name is short, such as lint.sh. Hook is the loaded hook that goes by the command, or nil.
	Name string
	Hook *replay.Hook

	// Errors leaves out the Timeouts. Chars is how much of the hook's text the model got, after any cut.
	Runs, Blocked, Errors, Timeouts, Chars int
	// Times is in milliseconds, over the runs whose time was recorded. It is zero if there is none.
	Times  Sizes
	Places []Place

	prompt    bool // Command is a prompt
	durations []int32
	signs     map[Symptom]*sign
}

// OverviewOf sums up one session. The engine tells whose the runs are that name no hook. It must
// have replayed the first `replayed` events.
func OverviewOf(s *sessions.Session, engine *replay.Engine, replayed int) Overview {
	t := newTally(&Session{Title: s.Title()}, true)
	for _, ev := range s.Events() {
		t.count(ev, sync.OnceValue(func() []replay.Decision {
			if ev.Position > replayed {
				return nil
			}
			return engine.Explain(ev).Decisions
		}))
	}
	return t.records.overview(engine.Hooks())
}

// records holds a Record for each spelling of a command at each kind of event.
type records map[recordKey]*Record

type recordKey struct{ event, command string }

func (all records) of(event, command string) *Record {
	r := all[recordKey{event, command}]
	if r == nil {
		r = &Record{Command: strings.Clone(command), Event: event, signs: map[Symptom]*sign{}}
		all[recordKey{event, r.Command}] = r
	}
	return r
}

func (all records) add(part records) {
	for key, r := range part {
		all.of(key.event, key.command).add(r)
	}
}

func (r *Record) add(part *Record) {
	r.Runs += part.Runs
	r.Blocked += part.Blocked
	r.Errors += part.Errors
	r.Timeouts += part.Timeouts
	r.Chars += part.Chars
	r.prompt = r.prompt || part.prompt
	r.durations, r.Places = append(r.durations, part.durations...), append(r.Places, part.Places...)
	r.suspect(part.Suspects...)
	for symptom, s := range part.signs {
		r.sign(symptom).add(s)
	}
}

func (r *Record) suspect(names ...string) {
	r.Suspects = slices.Compact(slices.Sorted(slices.Values(append(r.Suspects, names...))))
}

// overview merges the spellings of each hook, names the hooks, and draws the findings.
func (all records) overview(hooks []*replay.Hook) (o Overview) {
	bySpelling := func(a, b recordKey) int {
		return cmp.Or(cmp.Compare(a.event, b.event), cmp.Compare(a.command, b.command))
	}
	keys := slices.SortedFunc(maps.Keys(all), bySpelling)
	written := slices.DeleteFunc(slices.Clone(keys), func(k recordKey) bool {
		return !strings.Contains(k.command, "${")
	})
	merged := records{}
	for _, key := range keys {
		command, hook := all[key].usualSpelling(written, hooks)
		r := merged.of(key.event, command)
		r.add(all[key])
		r.Hook = cmp.Or(r.Hook, hook)
	}
	sharing := map[recordKey]int{}
	for _, key := range slices.SortedFunc(maps.Keys(merged), bySpelling) {
		r := merged[key]
		r.Name, r.Places, r.Times = r.shortName(), joinPlaces(r.Places), sizesOf(r.durations)
		sharing[recordKey{r.Event, r.Name}]++
		o.Records = append(o.Records, r)
	}
	for _, r := range o.Records {
		if sharing[recordKey{r.Event, r.Name}] > 1 {
			r.Name = commandEnd(r.Command)
		}
	}
	slices.SortStableFunc(o.Records, func(a, b *Record) int {
		return cmp.Or(b.Blocked-a.Blocked, b.Times.Total-a.Times.Total, b.Runs-a.Runs)
	})
	o.Findings = findingsOf(o.Records)
	return o
}

// usualSpelling is the command as its settings have it, with the hook if that is loaded. written are the recorded
// commands that have a variable in them.
func (r *Record) usualSpelling(written []recordKey, hooks []*replay.Hook) (string, *replay.Hook) {
	for _, h := range hooks {
		if slices.Contains(h.Events, r.Event) && settings.GoesBy(h, r.Command) {
			return settings.RecordedAs(h), h
		}
	}
	for _, other := range written {
		// The client fills in a plugin's root when it tells of a block, wherever the plugin is.
		root := settings.PluginRoot(r.Command, other.command)
		if root != "" && (r.Blocked == r.Runs || strings.Contains(root, "plugins")) {
			return other.command, nil
		}
	}
	return r.Command, nil
}

const nameLength = 32

func (r *Record) shortName() string {
	switch {
	case r.Command == "":
		return "(not named)"
	case r.prompt:
		return display.Brief(r.Command, nameLength)
	}
	return commandName(r.Command)
}

func commandName(command string) string {
	return display.Brief(cmp.Or(settings.ScriptName(command), command), nameLength)
}

// commandEnd names a command by its last characters, for when another runs a script of the same name.
func commandEnd(command string) string {
	if letters := []rune(command); len(letters) > nameLength {
		return "…" + string(letters[len(letters)-nameLength+1:])
	}
	return command
}

// joinPlaces makes one place of those in the same session, and puts them in the order of the sources.
func joinPlaces(places []Place) (joined []Place) {
	slices.SortStableFunc(places, func(a, b Place) int {
		return cmp.Or(a.order-b.order, int(a.Events[0]-b.Events[0]))
	})
	for _, p := range places {
		if last := len(joined) - 1; last >= 0 && joined[last].Session == p.Session {
			both := slices.Concat(joined[last].Events, p.Events)
			slices.Sort(both)
			joined[last].Events = slices.Compact(both)
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

// Took writes a time for people, as in "250 ms", "2.4 s" and "3 min".
func Took(milliseconds int) string {
	switch d := time.Duration(milliseconds) * time.Millisecond; {
	case d < time.Second:
		return fmt.Sprintf("%d ms", milliseconds)
	case d < 100*time.Second:
		return strings.TrimSuffix(fmt.Sprintf("%.1f", d.Seconds()), ".0") + " s"
	case d < 100*time.Minute:
		return fmt.Sprintf("%.0f min", d.Minutes())
	default:
		return fmt.Sprintf("%.1f h", d.Hours())
	}
}
