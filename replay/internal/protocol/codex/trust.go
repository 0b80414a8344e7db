package codex

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/repo"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// A mark is how the client knows a handler again: by its place in its file, such as ":pre_tool_use:0:1", and by a hash
// of what it declares.
type mark struct{ place, hash string }

var wordStart = regexp.MustCompile(`\B[A-Z]`)

// markOf hashes compact JSON with sorted keys, in which defaults are filled in and unknown keys left out.
func markOf(e *protocol.Entry, group, index int, matcher, n *jsontree.Node) mark {
	handler := map[string]any{"timeout": int64(e.Timeout.Seconds())}
	keys := []string{"type", "statusMessage", "onFailure", "command"}
	if e.Kind == protocol.KindMCP {
		keys, handler["input"] = append(keys[:3], "server", "tool", "input"), map[string]any{}
	} else {
		handler["async"] = n.Get("async").True()
	}
	if takesContext(e.Event) && e.ContextLimit != contextLimit {
		keys = append(keys, "additionalContextLimit")
	}
	for _, key := range keys {
		if given(n.Get(key)) {
			handler[key] = n.Get(key).Value()
		}
	}
	if e.Kind == protocol.KindMCP {
		handler["input"] = boxNumbers(handler["input"])
	}
	event := strings.ToLower(wordStart.ReplaceAllString(e.Event, "_$0"))
	identity := map[string]any{"event_name": event, "hooks": []any{handler}}
	if field, _ := (Client{}).MatchedField(e.Event); field != "" && given(matcher) {
		identity["matcher"] = matcher.Str()
	}
	sum := sha256.Sum256(canonical(identity))
	return mark{fmt.Sprintf(":%s:%d:%d", event, group, index), fmt.Sprintf("sha256:%x", sum)}
}

// boxNumbers writes each number in a tool's input as the client's JSON library hands it on: as text in an object.
func boxNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		return map[string]any{"$serde_json::private::Number": value.String()}
	case map[string]any:
		for key, member := range value {
			value[key] = boxNumbers(member)
		}
	case []any:
		for i, element := range value {
			value[i] = boxNumbers(element)
		}
	}
	return value
}

// canonical writes JSON as the client does, which escapes neither HTML nor the separators of lines and paragraphs.
func canonical(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON or TOML, and one that JSON cannot hold is trusted by nobody
	unescape := strings.NewReplacer(`\\`, `\\`, `\u2028`, "\u2028", `\u2029`, "\u2029")
	return []byte(unescape.Replace(strings.TrimSpace(out.String())))
}

const trustFix = "Start codex in the project, and trust it when asked or with /hooks."

// applyConfig turns off the entries that the home's config.toml keeps the client from running.
func (l *loader) applyConfig(at protocol.Places, ofProject bool) {
	if at.Home == "" {
		return
	}
	path := filepath.Join(at.Home, configFile)
	config, err := protocol.TOML.Read(path)
	if err != nil && disk.Exists(path) { // the client does not start at all, and Load of that file says why
		return
	}
	if !at.Trusting && !disk.Exists(at.Home) { // as in CI, where nobody could have trusted anything
		at.Trusting = true
		l.Problems = append(l.Problems, protocol.Source{File: l.path}.Doubtful(trustFix,
			"Codex has never run here, so these hooks are not trusted yet. They are replayed as if they were."))
	}
	state := config.Get("hooks").Get("state")
	file, moved := l.knownAs(state)
	why, fix := featureOff(at)
	if project := filepath.Dir(filepath.Dir(file)); ofProject && !at.Trusting && !trustsProject(config, project) {
		why, fix = "The project "+project+" is not trusted", "Start codex there, and trust the folder and its hooks."
	}
	for i, e := range l.Entries {
		record := state.Get(file + l.marks[i].place)
		switch hash := record.Get("trusted_hash").Str(); {
		case !isLoaded(e): // the client never offers it for trust
		case why != "":
			turnOff(e, why, fix)
		case isFalse(record.Get("enabled")):
			turnOff(e, fmt.Sprintf("`enabled` is false at %s:%d", path, record.Get("enabled").Line),
				"Turn it on with /hooks, or remove it.")
		case at.Trusting:
		case hash == "":
			turnOff(e, "It is not trusted in "+path, trustFix)
		case hash != l.marks[i].hash:
			turnOff(e, "It has changed or moved in its list since it was trusted", trustFix)
		}
	}
	if moved && !at.Trusting {
		l.Problems = append(l.Problems, protocol.Source{File: l.path}.Doubtful(trustFix,
			"Its hooks were trusted as %s, and are replayed so. Codex goes by the path, so here it would ask again.",
			file))
	}
}

// isLoaded reports whether the client keeps an entry that it has read.
func isLoaded(e *protocol.Entry) bool {
	field, _ := Client{}.MatchedField(e.Event)
	return e.Off == "" && (e.Matcher.Err == nil || field == "")
}

func isFalse(n *jsontree.Node) bool { return n.Is(jsontree.Bool) && !n.True() }

// knownAs is the path under which the record of trust has the file. A file that it lacks may be a copy of one from
// another machine or folder: then it is the path that is no longer there, and has the most of the file's hashes.
func (l *loader) knownAs(state *jsontree.Node) (file string, moved bool) {
	own := disk.Absolute(l.path)
	file, votes := own, map[string]int{}
	for _, record := range state.Members() {
		for _, m := range l.marks {
			other, samePlace := strings.CutSuffix(record.Key, m.place)
			switch {
			case !samePlace:
			case disk.Resolve(other) == disk.Resolve(own):
				return other, false
			case record.Get("trusted_hash").Str() == m.hash && !disk.Exists(other):
				votes[other]++
				if votes[other] > votes[file] {
					file = other
				}
			}
		}
	}
	return file, file != own
}

// trustsProject reports whether the person has trusted the folder, or else its repository.
func trustsProject(config *jsontree.Node, dir string) bool {
	for _, candidate := range []string{dir, repo.Top(dir), repo.Top(inMainTree(dir))} {
		for _, project := range config.Get("projects").Members() {
			level := project.Get("trust_level").Str()
			if candidate != "" && level != "" && disk.Resolve(project.Key) == disk.Resolve(candidate) {
				return level == "trusted"
			}
		}
	}
	return false
}

// featureOff says where all hooks are turned off, and what to do. Both are "" if they are not.
func featureOff(at protocol.Places) (why, fix string) {
	for _, dir := range layers(at) {
		path := filepath.Join(dir, configFile)
		config, _ := protocol.TOML.Read(path) // one that is missing or broken sets nothing
		features := config.Get("features")
		if set := cmp.Or(features.Get("hooks"), features.Get("codex_hooks")); isFalse(set) {
			why, fix = fmt.Sprintf("`features.%s` is false at %s:%d", set.Key, path, set.Line), "Remove that setting."
		} else if set.True() {
			why, fix = "", ""
		}
	}
	return why, fix
}
