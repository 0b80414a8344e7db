package claude

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/claude/record"
	"github.com/hooktui/hooktui/sessions/internal/core"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// startInstructions adds an InstructionsLoaded for each file, such as CLAUDE.md, that was read at a SessionStart. The
// client lists them only with the next prompt, and at a resume not at all: then they are taken to be the same.
func (x *extraDeriver) startInstructions() {
	var starts []int
	for i, e := range x.events {
		if e.Name == core.SessionStart {
			starts = append(starts, i)
		}
	}
	lists := slices.DeleteFunc(slices.Clone(x.records), func(r *record.Record) bool {
		return r.Role != record.Instructions
	})
	var list *record.Record
	for n, at := range starts {
		start, end := x.events[at], math.MaxInt
		if n+1 < len(starts) {
			end = x.events[starts[n+1]].Line
		}
		listed := len(lists) > 0 && int(lists[0].Line) < end
		if listed {
			list = lists[0]
		}
		for len(lists) > 0 && int(lists[0].Line) < end {
			lists = lists[1:]
		}
		if listed || list != nil && start.detail.word == "resume" {
			x.passed = at
			x.instructionsAt(start, list, !listed)
		}
	}
	x.passed = 0
}

func (x *extraDeriver) instructionsAt(start *event, list *record.Record, inferred bool) {
	reason := "session_start"
	if start.detail.word == "compact" {
		reason = "compact"
	}
	for file := range list.Read(x.ix.file).Get("attachment", "files").Elements() {
		if e := x.instructions(list, file, reason, ""); e != nil {
			e.Line, e.Time, e.env, e.cut, e.Inferred = start.Line, start.Time, start.env, start.cut, inferred
			if reason == "compact" { // these are read only when the model is next asked
				e.env = new(*start.env)
				e.env.PromptID = x.promptIDAt(list)
			}
		}
	}
}

// promptIDAt is the id of the prompt in whose turn a record was written.
func (x *extraDeriver) promptIDAt(r *record.Record) string {
	after := sort.Search(len(x.events), func(i int) bool { return x.events[i].Line > int(r.Line) })
	return x.events[max(after-1, 0)].env.PromptID
}

// nestedInstructions adds the InstructionsLoaded of a file that was read because a call went below its folder.
func (x *extraDeriver) nestedInstructions(r *record.Record) {
	file, reason := r.Read(x.ix.file).Get("attachment", "content"), "nested_traversal"
	if file.Get("globs").Truthy() {
		reason = "path_glob_match"
	}
	if e := x.instructions(r, file, reason, x.trigger(file.Get("path").Str())); e != nil {
		e.extra().sends = sent{model: true}
	}
}

// trigger is the file whose reading loaded the instructions at that path. It is "" unless just one call can be meant.
func (x *extraDeriver) trigger(path string) string {
	if x.lastBatch == nil {
		return ""
	}
	folder := path[:strings.LastIndexAny(path, `/\`)+1]
	below := slices.DeleteFunc(slices.Clone(x.lastBatch.calls), func(c *toolCall) bool {
		return c.Kind != toolcall.Read || !strings.HasPrefix(c.Path(), folder)
	})
	if len(below) != 1 {
		return ""
	}
	return below[0].Path()
}

// instructions adds the event of one file. It is nil for a file that fires none, such as the model's own memory.
func (x *extraDeriver) instructions(r *record.Record, file rawjson.Value, reason, trigger string) *event {
	path, kind, parent := file.Get("path").Str(), file.Get("type").Str(), file.Get("parent").Str()
	if !slices.Contains([]string{"User", "Project", "Local", "Managed"}, kind) {
		return nil
	}
	if parent != "" && reason != "path_glob_match" {
		reason = "include"
	}
	members := object{}.text("file_path", path).text("memory_type", kind).text("load_reason", reason).
		raw("globs", file.Get("globs")).text("trigger_file_path", trigger).text("parent_file_path", parent)
	return x.emit(core.InstructionsLoaded, r, x.pathLabel(path), known(members))
}
