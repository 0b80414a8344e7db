package codex

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
	"github.com/hooktui/hooktui/sessions"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, path string, at protocol.Places) *protocol.Declared {
	t.Helper()
	declared, err := Client{}.Load(path, at)
	if err != nil {
		t.Fatal(err)
	}
	return declared
}

func TestEveryRecordedHookIsTrusted(t *testing.T) {
	trusted := 0
	for _, name := range []string{"codex-orchard", "codex-replies"} {
		dir := fixture.Recording(name)
		for _, file := range []string{"codex-home/hooks.json", "project/.codex/hooks.json"} {
			for _, e := range load(t, filepath.Join(dir, file), protocol.Places{Home: dir + "/codex-home"}).Entries {
				if e.Off != "" {
					t.Errorf("%s: %s", e.Source, e.Off)
				} else if e.Matcher.Err == nil {
					trusted++
				}
			}
		}
	}
	if trusted != 57 {
		t.Errorf("%d hooks are trusted, and the client stored 57 hashes", trusted)
	}
}

// listed.jsonl has odd files, each with the hooks and hashes that the client's `hooks/list` gave for it.
func TestFilesLoadAsTheClientListedThem(t *testing.T) {
	for _, c := range fixture.ReadLines[struct {
		Name, Text string
		Hashes     map[string]string
	}](t, "testdata/listed.jsonl") {
		l := &loader{path: write(t, filepath.Join(t.TempDir(), hooksFile), c.Text)}
		root, _ := protocol.JSON.Read(l.path)
		l.checkJSON(root)
		l.events(root.Get("hooks"))
		got := map[string]string{}
		for i, e := range l.Entries {
			if isLoaded(e) {
				got[l.marks[i].place[1:]] = l.marks[i].hash
			}
		}
		if !maps.Equal(got, c.Hashes) {
			t.Errorf("%s: got %v\nwant %v", c.Name, got, c.Hashes)
		}
	}
}

func TestTrust(t *testing.T) {
	// The client gave this hash to {"type": "command", "command": "true"} at PreToolUse.
	const hash = "sha256:a7de97b60e1412f8e936f33ad7e97c04dfe69190d43e61d14c46265643383835"
	const hook = "\uFEFF[[hooks.PreToolUse]]\r\n\r\n[[hooks.PreToolUse.hooks]]\r\ntype = 'command'\r\ncommand = 'true'\r\n"
	const project = "[projects.'DIR']\ntrust_level = 'trusted'\n"
	const state = "[hooks.state.'DIR/.codex/config.toml:pre_tool_use:0:0']\ntrusted_hash = '" + hash + "'\n"
	for _, c := range []struct{ own, home, want string }{
		{hook, project + state, ""},
		{"\n\nhooks.PreToolUse = [{hooks = [{command = 'true', type = 'command', timeout = 6_00}]}]", project + state,
			""},
		{hook + "timeout = 5", project + state, "changed"},
		{hook, project, "not trusted in"},
		{hook, state, "The project"},
		{hook, project + state + "enabled = false", "`enabled` is false"},
		{hook, "features.hooks = false\n" + project + state, "`features.hooks` is false"},
	} {
		dir, home := t.TempDir(), t.TempDir()
		write(t, filepath.Join(home, configFile), strings.ReplaceAll(c.home, "DIR", dir))
		path := write(t, filepath.Join(dir, folder, configFile), c.own)
		e := load(t, path, protocol.Places{Project: dir, Home: home}).Entries[0]
		if !strings.Contains(e.Off, c.want) || (e.Off == "") != (c.want == "") || e.Source.Line != 3 {
			t.Errorf("%q under %q: line %d is off with %q, want %q", c.own, c.home, e.Source.Line, e.Off, c.want)
		}
	}
}

func TestALinkedWorktreeHasTheMainTreesHooks(t *testing.T) {
	r, linked := fixture.NewRepo(t), filepath.Join(t.TempDir(), "linked")
	r.Write(".codex/hooks.json", "{}")
	r.Must("git add -A && git commit -qm a && git worktree add -q '" + linked + "'")
	files := Client{}.Find(protocol.Places{Project: linked}).Files
	if len(files) != 1 || disk.Resolve(files[0]) != disk.Resolve(filepath.Join(r.Dir, ".codex/hooks.json")) {
		t.Errorf("found %v", files)
	}
}

func TestOurRepliesAreReadAsTheyAreMeant(t *testing.T) {
	c := Client{}
	for _, event := range c.Events() {
		for _, r := range []protocol.Reply{
			{Blocks: true}, {Blocks: true, Message: "m"}, {Warns: true, Message: "m", ForPerson: "p"},
			{Warns: true, Approves: true, Message: "m"}, {Approves: true},
		} {
			got := c.Read(event, protocol.Output{Stdout: c.Encode(event, r)})
			blocks := r.Blocks && c.CanBlock(event) || r.Warns && sessions.IsStop(event)
			warns := r.Warns && c.CanWarn(event) && !blocks
			if got.Outcome == sessions.RunError || got.Blocks() != blocks || (got.Context == "m") != warns {
				t.Errorf("%+v at %s: %s is read as %+v", r, event, c.Encode(event, r), got)
			}
		}
	}
}

func TestLongContextIsCutAsTheClientCutIt(t *testing.T) {
	kept, _, _ := strings.Cut(capped("start "+strings.Repeat("word ", 2400)+"end", contextLimit), "hook_outputs")
	quoted, _ := json.Marshal(kept)
	recorded, err := os.ReadFile(fixture.CodexReplies)
	if err != nil || len(kept) > 11_000 || !bytes.Contains(recorded, quoted[:len(quoted)-1]) {
		t.Errorf("the recording lacks %s (%v)", quoted, err)
	}
}

func TestReplyFaults(t *testing.T) {
	for code, want := range map[string]string{
		`echo "{\"hookSpecificOutput\":{\"permissionDecision\":\"allow\"}}"`:                 "`allow`",
		`jq -n --arg r "$r" '{decision: "block", reason: $r, rule: 3}'`:                      "`rule`",
		"print(json.dumps({\n 'decision': 'block',\n 'reason': f(a, {'b': 1}), 'code': 2}))": "`code`",
		`log({hookSpecificOutput: {hookEventName: "PreToolUse", message: m}})`:               "`message`",
		`print(json.dumps({"continue": False}))`:                                             "`continue: false`",
		`{"permissionDecision": "allow", "updatedInput": {"command": "ls"}}`:                 "",
		"out = {'permissionDecision': 'allow'}\nout['updatedInput'] = new":                   "",
		`# {"permissionDecision": "ask"}`:                                                    "",
		`{"decision": "block", "reason": "no, really: {x: 1}"}`:                              "",
		`{"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": 1}}`:   "",
	} {
		faults := Client{}.ReplyFaults(sessions.PreToolUse, code)
		if want == "" && faults != nil || want != "" && (len(faults) != 1 || !strings.Contains(faults[0].What, want)) {
			t.Errorf("%s: got %v, want %q", code, faults, want)
		}
	}
}

func FuzzTexts(f *testing.F) {
	f.Add("[[hooks.Stop]]\nmatcher = '\\u0041{ 2 }'\nhooks = [{type = 'command', command = 'a', timeout = 0x1}]\n[a.b]\nc = [[1.5]]")
	f.Add(`{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow", "updatedInput": {}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		c := Client{}
		if root, err := jsontree.ParseTOML(text); err == nil {
			c.Parse(configFile, root)
		}
		if m := c.Matcher(text); m.Err != nil && m.Search != nil {
			t.Errorf("an invalid matcher can match: %v", m.Err)
		}
		c.ReplyFaults(sessions.PreToolUse, text)
		run := protocol.Output{Stdout: text, Manner: protocol.Manner{ContextLimit: 33}}
		if e := c.Read(sessions.PreToolUse, run); e.Words == "" {
			t.Errorf("no words for %+v", e)
		}
	})
}
