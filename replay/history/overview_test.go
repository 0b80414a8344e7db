package history

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/settings"
)

func overviewOf(t *testing.T, c Scan, q Query) Overview {
	t.Helper()
	b, errs := Find(q)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	c.Notice, c.Places = t.Logf, true
	return c.Run(b).Overview
}

func recordingQuery(name string) Query {
	return Query{Paths: []string{filepath.Join(fixture.Recording(name), "projects")}}
}

func recordOf(t *testing.T, o Overview, name, event string) *Record {
	t.Helper()
	i := slices.IndexFunc(o.Records, func(r *Record) bool { return r.Name == name && r.Event == event })
	if i < 0 {
		t.Fatalf("no row for %s at %s", name, event)
	}
	return o.Records[i]
}

func findings(o Overview) (all []string) {
	for _, f := range o.Findings {
		all = append(all, fmt.Sprint(f.Kind, " ", f.Record.Name))
	}
	return all
}

// The counts are those of each recording's runs.jsonl, which the hooks wrote themselves.
func TestTheOverviewOfTheRecordings(t *testing.T) {
	orchard, replies := overviewOf(t, Scan{}, recordingQuery("orchard")), overviewOf(t, Scan{}, recordingQuery("replies"))
	if r := orchard.Records[0]; r.Name != "done.sh" || r.Blocked != 2 {
		t.Errorf("%s blocked most, %d times", r.Name, r.Blocked)
	}
	if r := recordOf(t, orchard, "slow.sh", "PreToolUse"); r.Timeouts != 1 || r.Errors != 0 || r.Times.Max != 2012 {
		t.Errorf("got %+v", r)
	}
	if r := recordOf(t, orchard, "warden.sh", "PreToolUse"); r.Command != "${CLAUDE_PLUGIN_ROOT}/hooks/warden.sh" {
		t.Errorf("a plugin's denial goes by %q", r.Command)
	}
	if r := recordOf(t, replies, "forever.sh", "Stop"); r.Blocked != 9 {
		t.Errorf("got %+v", r)
	}
	want := []string{"timeout slow.sh", "cut_context handbook.sh", "cut_context (not named)"}
	if got := findings(orchard); !slices.Equal(got, want) {
		t.Errorf("orchard has %q, want %q", got, want)
	}
	for _, want := range []string{"stop_loop forever.sh", "failing_open one.sh", "timeout (not named)", "cut_context one.sh"} {
		if got := findings(replies); !slices.Contains(got, want) {
			t.Errorf("replies has %q, and lacks %q", got, want)
		}
	}
}

func TestTheOverviewOfASessionWithParallelCallsAndASubagent(t *testing.T) {
	o := overviewOf(t, Scan{}, recordingQuery("harbour"))
	want := []string{
		"stop_loop master.sh", "failing_open pilot.sh", "timeout customs.sh", "cut_context chart.sh",
		"repeated_context rules.sh",
	}
	if got := findings(o); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	// One of its two blocks came with context, in a record that names no hook.
	const said = "[[review]] No TODO." + "[[review]] No FIXME." + "[[review]] See the guide."
	if r := recordOf(t, o, "review.sh", "PostToolUse"); r.Runs != 2 || r.Blocked != 2 || r.Chars != len(said) {
		t.Errorf("got %+v", r)
	}
}

func TestSettingsOnlySuggestAHookAndOnlyInTheirOwnProject(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "settings.json")
	text := `{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "./glossary.sh"}]}]}}`
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := settings.Load(path, settings.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for named, suspects := range map[bool][]string{true: {"glossary.sh"}, false: nil} {
		q := recordingQuery("orchard")
		q.Project, q.Named = dir, named
		r := recordOf(t, overviewOf(t, Scan{Hooks: file.Hooks}, q), "(not named)", "UserPromptSubmit")
		if r.Runs != 1 || !slices.Equal(r.Suspects, suspects) {
			t.Errorf("got %+v", r)
		}
	}
}

// callsWith writes a session with one call for each attachment, which is a record of a PostToolUse hook.
func callsWith(t *testing.T, attachments ...fixture.Object) string {
	lines := []fixture.Object{fixture.User("go")}
	for i, a := range attachments {
		id := fmt.Sprint("call", i)
		a["hookEvent"], a["hookName"], a["toolUseID"] = "PostToolUse", "PostToolUse:Bash", id
		lines = append(lines, fixture.Call(id, "Bash", fixture.Object{"command": "ls"}), fixture.Result(id, false),
			fixture.Object{"type": "attachment", "attachment": a})
	}
	path := filepath.Join(t.TempDir(), "s.jsonl")
	if err := os.WriteFile(path, fixture.Transcript(lines...), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func ran(command string, milliseconds ...int) (all []fixture.Object) {
	for _, ms := range milliseconds {
		all = append(all, fixture.Object{"type": "hook_success", "command": command, "durationMs": ms})
	}
	return all
}

func said(text string, times int) (all []fixture.Object) {
	for range times {
		all = append(all, fixture.Object{"type": "hook_additional_context", "content": []string{text}})
	}
	return all
}

func printed(stdout string) []fixture.Object {
	return []fixture.Object{{"type": "hook_success", "command": "lint", "stdout": stdout}}
}

func TestThresholds(t *testing.T) {
	long := strings.Repeat("é", 1000)
	for i, c := range []struct {
		runs []fixture.Object
		want string
	}{
		{ran("observe", 10_000), "slow observe"},
		{ran("observe", 9_999, 9_999), ""},
		{ran("observe", 2000, 2000, 2000, 5), "slow observe"},
		{ran("observe", 2000, 2000, 2000, 5, 5, 5), ""},
		{said("mind the rules", 4), ""},
		{said("mind the rules", 9), "repeated_context (not named)"},
		{said(long, 2), ""},
		{printed("remove the print()\n"), "unseen_output lint"},
		{printed(`{"additionalContext": "misplaced"}`), "unseen_output lint"},
		{printed(`{"hookSpecificOutput": {"hookEventName": "PostToolUse", "additionalContext": "seen"}}`), ""},
		{printed(`{"systemMessage": "for you"}`), ""},
		{printed("{}"), ""},
		{printed("\n"), ""},
		{said(long, 3), "repeated_context (not named)"},
	} {
		o := overviewOf(t, Scan{}, Query{Paths: []string{callsWith(t, c.runs...)}})
		if got := strings.Join(findings(o), ", "); got != c.want {
			t.Errorf("case %d: got %q, want %q", i, got, c.want)
		}
	}
}

func TestSpellingsAndCopiesCountOnce(t *testing.T) {
	runs := slices.Concat(ran("sh /home/me/.claude/plugins/cache/farm/1.0/look.sh", 31_000),
		ran("sh ${CLAUDE_PLUGIN_ROOT}/look.sh", 2100, 2400), ran("sh /home/me/look.sh", 7))
	o := overviewOf(t, Scan{}, Query{Paths: []string{callsWith(t, runs...), callsWith(t, runs...)}})
	if len(o.Records) != 2 || o.Records[0].Name == o.Records[1].Name {
		t.Fatalf("got %+v, want the plugin's script and the user's, by two names", o.Records)
	}
	r, want := o.Records[0], Sizes{Min: 2100, Median: 2400, P95: 31_000, Max: 31_000, Total: 35_500}
	if r.Runs != 3 || r.Times != want || len(r.Places) != 1 || len(r.Places[0].Events) != 3 {
		t.Errorf("got %+v", r)
	}
}
