package settings

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// Dispatcher is a `capt-hook run` or `hooktui run` entry. It is no hook and is never run: the hooks that it would
// dispatch are replayed in its place.
type Dispatcher struct {
	Source replay.Source
	// Client names the agent whose configuration has the entry, and Event is where the entry stands.
	Client, Event string
	// Python means captain-hook, and otherwise it is hooktui.
	Python bool
	// Hooks are its --hooks paths, with variables filled in and taken from the project. With none it uses the project's
	// own.
	Hooks []string
	// Pinned is the version that the command asks for, as in capt-hook@12.70.0, or "".
	Pinned string
}

var pin = regexp.MustCompile(`capt-hook(?:\[.*\])?(?:@|==)(\d+(?:\.\d+)*)`)

func (h *handler) dispatcher(source replay.Source) (Dispatcher, bool) {
	if h.Kind != protocol.KindCommand {
		return Dispatcher{}, false
	}
	for _, argv := range h.commands() {
		start := slices.IndexFunc(argv, func(w word) bool { return dispatcherName(w.text) != "" })
		if start < 0 && h.Plugin.Name == "captain-hook" { // its own plugin starts it through a launcher
			start = 0
		}
		if start < 0 || !slices.ContainsFunc(argv[start:], func(w word) bool { return w.text == "run" }) {
			continue
		}
		d := Dispatcher{Source: source, Python: dispatcherName(argv[start].text) != "hooktui"}
		d.Client, d.Event = h.client.Traits().Name, h.Event
		for _, w := range argv {
			if match := pin.FindStringSubmatch(w.text); match != nil {
				d.Pinned = match[1]
			}
		}
		base := h.project
		if roots := flagValues(argv[start:], "--root"); len(roots) > 0 && d.Python {
			d.Hooks = []string{filepath.Join(resolve(base, roots[0]), ".claude", "hooks")}
		}
		if paths := flagValues(argv[start:], "--hooks"); len(paths) > 0 {
			d.Hooks = nil
			for _, p := range paths {
				if p != "examples" || d.Python {
					p = resolve(base, p)
				}
				d.Hooks = append(d.Hooks, p)
			}
		}
		return d, true
	}
	return Dispatcher{}, false
}

// dispatcherName is the dispatcher that a word names, perhaps with a folder or a version, or "".
func dispatcherName(text string) string {
	name := strings.TrimSuffix(path.Base(text), ".exe")
	if end := strings.IndexAny(name, "@=<>~["); end >= 0 {
		name = name[:end]
	}
	if slices.Contains([]string{"capt-hook", "captain-hook", "captain_hook", "hooktui"}, name) {
		return name
	}
	return ""
}

func flagValues(argv []word, flag string) (values []string) {
	for i, w := range argv {
		if value, ok := strings.CutPrefix(w.text, flag+"="); ok {
			values = append(values, value)
		} else if w.text == flag && i+1 < len(argv) {
			values = append(values, argv[i+1].text)
		}
	}
	return values
}

func resolve(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}
