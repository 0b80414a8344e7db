package settings

import (
	"fmt"
	"hash/fnv"
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/hooktui/hooktui/internal/py"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

// nameHooks names one file's hooks title:Event:label, such as lint.sh:PostToolUse:local. Hooks that would share a name
// get a hash of their declaration, so that no name depends on the order of the file.
func nameHooks(hooks []*replay.Hook) {
	sharing, twins := map[string]int{}, map[string]int{}
	for _, hook := range hooks {
		h := handlerOf(hook)
		hook.Name = strings.TrimSuffix(h.title()+":"+h.Event+":"+h.Label, ":")
		sharing[hook.Name]++
	}
	for _, hook := range hooks {
		if sharing[hook.Name] > 1 {
			h := handlerOf(hook)
			sum := fnv.New32a()
			fmt.Fprintf(sum, "%q", []string{h.Kind, h.shown(), h.Matcher.Pattern, h.rule.Text})
			hook.Name += fmt.Sprintf(":%04x", sum.Sum32()>>16)
		}
		twins[hook.Name]++
		if twins[hook.Name] > 1 {
			hook.Name += fmt.Sprintf("-%d", twins[hook.Name])
		}
	}
}

// TitleOf is the word by which people know the hook of a recorded run, such as "lint.sh".
func TitleOf(run sessions.HookRun) string {
	h := recordedCommand(run.Command)
	if run.Command == "" {
		return "unnamed"
	} else if run.Prompt {
		h.Kind = protocol.KindPrompt
	}
	return h.title()
}

// title is a word or three by which people know the handler: its script, its program, or the start of its prompt.
func (h *handler) title() string {
	text := h.Text
	switch h.Kind {
	case protocol.KindCommand:
		text = h.program()
	case protocol.KindHTTP:
		if u, err := url.Parse(text); err == nil {
			text = u.Hostname()
		}
	case protocol.KindPrompt, protocol.KindAgent:
		text = strings.NewReplacer(".", " ", "$arguments", " ").Replace(strings.ToLower(text))
	}
	words := strings.FieldsFunc(text, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-", r)
	})
	if len(words) == 0 {
		return h.Kind
	}
	return py.Head(strings.Join(words[:min(len(words), 3)], "-"), 32)
}

// program is the name of the first script that the command runs, or else of its first program.
func (h *handler) program() string {
	commands := h.commands()
	name := scriptName(commands)
	for _, argv := range commands {
		if name == "" && argv[0].text != "cd" {
			name = path.Base(argv[0].text)
		}
	}
	return name
}

// scriptName is the file name of the first script that the commands run, or "".
func scriptName(commands [][]word) string {
	for _, argv := range commands {
		if script, ok := scriptOf(argv); ok {
			return path.Base(script.text)
		}
	}
	return ""
}
