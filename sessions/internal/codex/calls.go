package codex

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/patch"
	"github.com/hooktui/hooktui/sessions/internal/toolcall"
)

// The names under which hooks see the client's own tools.
const (
	bash       = "Bash"
	applyPatch = toolcall.PatchTool
)

// The starts of what the client tells the model of a call that did not run.
const (
	deniedLead   = "Command blocked by PreToolUse hook: "
	abortedLead  = "aborted by user"
	badPatchLead = "apply_patch verification failed"
)

// maxKeptInput is the size of the largest input that stays in memory. That spares reading most scripts again.
const maxKeptInput = 256

// An outcome is how a call ended.
type outcome uint8

const (
	unfinished outcome = iota // it was interrupted, or has not ended yet
	succeeded
	failed // a command with another status than 0
	ended  // it ran, and nothing says how well
	denied // by a PreToolUse hook
	declined
	refused // the client could not run it, as with a patch that does not fit
)

// A call is one use of a tool, made directly or by a script.
type call struct {
	toolcall.Summary
	turn *turn
	env  *env
	dir  string     // where it ran
	run  *scriptRun // nil for a direct call
	site int        // in the script; none if the source does not show the call

	short rawjson.Value // its input, if that is known and short enough to keep

	// These are the indexes of its records. A script's calls share the first and the last.
	asked, item, output int
	after               int // the item of the call that the script made before this one
	end                 int // the cut of its PostToolUse

	outcome                        outcome
	known                          bool // the input is in the call or the script, and not only in the item
	escalated, rewritten, withheld bool
	polled                         bool  // it outlived its call
	shell                          *call // the command whose here-document held this patch
	inner                          *call // the reverse
	pre                            *event
}

// firesNothing lists the tools that only wait for, or talk to, what an earlier call started.
func firesNothing(tool string) bool { return tool == "write_stdin" || tool == "wait" }

func (d *deriver) newCall(q request, asked int, s *scriptRun) *call {
	c := &call{
		Summary: toolcall.Summarize("", q.tool, q.input), turn: d.turn, env: d.env, run: s, site: none,
		asked: asked, item: none, output: none, after: none, known: q.input != nil, escalated: q.escalated,
	}
	if s != nil {
		c.turn, c.env, c.output = s.turn, s.env, s.output
	}
	if len(q.input) <= maxKeptInput {
		c.short = slices.Clip(bytes.Clone(q.input))
	}
	c.dir = toolcall.Resolve(c.env.cwd, q.workdir)
	d.calls = append(d.calls, c)
	if text, dir, ok := patch.InCommand(q.command()); ok && q.tool == bash {
		c.inner = d.newCall(request{tool: applyPatch, input: commandInput(text)}, asked, s)
		c.inner.shell, c.inner.dir = c, toolcall.Resolve(c.dir, dir)
	}
	return c
}

func (d *deriver) takeCall(r *record) {
	if is(r.name, "exec") && is(r.kind, "custom_tool_call") {
		d.takeScript(r)
		return
	}
	q, id := directRequest(r), r.callID.Str()
	if firesNothing(q.tool) {
		d.polls[id] = q
		return
	}
	c := d.newCall(q, d.at, nil)
	c.ID, d.open[id] = id, c
}

func (d *deriver) takeItem(r *record) {
	switch r.source.Str() {
	case "user_shell":
		d.unhooked = append(d.unhooked, d.at)
		return
	case "unified_exec_interaction": // a poll
		return
	}
	id := cmp.Or(r.callID.Str(), r.id.Str())
	c := d.open[id]
	if c == nil {
		c = d.claim(r)
	} else if r.role == commandItem && is(r.kind, "CommandExecution") {
		c.rewritten = d.request(c).command() != commandLine(r.command)
	}
	c.ID = id
	if c.inner != nil && r.role == patchItem {
		c = c.inner
	}
	c.item, c.outcome = d.at, itemOutcome(r)
	if r.role == commandItem {
		c.dir = cmp.Or(folderPath(r.cwd), c.dir)
	}
	// A direct command that outlived its call ends for hooks when a poll sees that, be it before or after this item.
	awaitsPoll, killed := c.polled && c.run == nil, c.turn.over && integer(r.exitCode) == -1
	if !awaitsPoll && !killed {
		c.end = d.at + 1
	}
}

func itemOutcome(r *record) outcome {
	bad := is(r.status, "failed") || string(r.success) == "false"
	switch {
	case is(r.status, "declined"):
		return declined
	case r.role == commandItem && (bad || integer(r.exitCode) != 0):
		return failed
	case bad:
		return refused
	}
	return succeeded
}

func (d *deriver) takeOutput(r *record) {
	id := r.callID.Str()
	if poll, isPoll := d.polls[id]; isPoll {
		delete(d.polls, id)
		d.takePoll(poll, r)
		return
	}
	c := d.open[id]
	if c == nil {
		d.takeScriptOutput(r, func(s *scriptRun) bool { return s.id == id })
		return
	}
	if c.inner != nil {
		c.output, c = d.at, c.inner
	}
	c.output = d.at
	if c.item != none {
		return
	}
	text := joined(r.output)
	result := readResult(text)
	switch why := whyNotRun(text); {
	case why == denied && c.shell != nil:
		c.shell.outcome = denied
	case why != ended:
		c.outcome = why
	case result.process != "":
		c.polled, d.running[result.process] = true, c
	case c.Name == applyPatch && result.outcome == failed:
		c.outcome = refused
	default:
		c.outcome, c.end = cmp.Or(result.outcome, ended), d.at
	}
	if strings.HasSuffix(c.Name, "spawn_agent") {
		d.children = append(d.children, rawjson.Value(text).Get("agent_id").Str())
	}
}

// takePoll reads what the model was told of a script or a command that had outlived its call.
func (d *deriver) takePoll(poll request, r *record) {
	if cell := poll.input.Get("cell_id").Str(); cell != "" {
		d.takeScriptOutput(r, func(s *scriptRun) bool { return s.cell == cell && s.state == scriptOpen })
		return
	}
	process := string(poll.input.Get("session_id"))
	if c, result := d.running[process], readResult(joined(r.output)); c != nil && result.outcome != unfinished {
		c.output, c.end, c.outcome = d.at, d.at, result.outcome
		delete(d.running, process)
	}
}

// whyNotRun reads the client's error for a call. It is ended for any other text.
func whyNotRun(text string) outcome {
	head, _, _ := strings.Cut(text, "\n")
	switch {
	case strings.HasPrefix(head, deniedLead):
		return denied
	case strings.HasPrefix(head, abortedLead):
		return unfinished
	case strings.HasPrefix(head, "exec_command failed") && strings.Contains(head, "Rejected("),
		strings.HasPrefix(head, "patch rejected"), strings.HasSuffix(head, "command rejected by user"):
		return declined
	case strings.HasPrefix(head, badPatchLead), strings.HasPrefix(head, "exec_command failed"):
		return refused
	}
	return ended
}
