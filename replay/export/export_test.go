package export

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/bundle"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/respell"
)

// Every planted secret holds these letters many times over, so that any part of one shows.
const tracer = "Qz7"

func planted() []string {
	forms := []string{
		"sk-" + "ant-api03-%s", "gh" + "p_%s", "AK" + "IA%s", "xo" + "xb-%s", "ey" + "JhbGciOiJIUzI1NiJ9.%s.c2ln", "postgres://app:%s@db/x",
		"DB_PASSWORD=%s", "Authorization: Bearer %s", "--api-key %s", "-----BEGIN PRIV" + "ATE KEY-----\n%[1]s\n%[1]s\n-----END PRIV" + "ATE KEY-----",
	}
	for i, form := range forms {
		forms[i] = fmt.Sprintf(form, strings.Repeat(tracer+string(rune('A'+i)), 10))
	}
	return forms
}

const everyInput = `version: 1
hooks:
  - name: all
    kind: llm_gate
    events: [UserPromptSubmit, PreToolUse, PostToolUse, Stop]
    skip_if: [command: nothing]
    contexts: [user_messages: {per_message: 45}]
    max_context: 150
    prompt: %q
    message: m
  - {name: diff, kind: llm_gate, events: Stop, diff: true, prompt: p, message: m}
`

func TestPlantedSecretsReachNoMaskedExport(t *testing.T) {
	secrets := planted()
	for i, secret := range secrets {
		// The padding moves the clips of the prompt and the trace into the secret.
		text := strings.Repeat("x ", 2*i) + "see /home/ann/shop " + secret + "\n" + strings.Repeat("y ", 10+i) + secret + "\n" + strings.Join(secrets, "\n")
		lines := []fixture.Object{
			fixture.User(text), fixture.Call("t1", "Bash", fixture.Object{"command": "echo " + strings.Repeat("z ", 15) + text}), fixture.Result("t1", false),
			fixture.Call("t2", "Write", fixture.Object{"file_path": "/home/ann/shop/.env", "content": text}), fixture.Result("t2", false),
			fixture.Call("t3", "Bash", fixture.Object{"command": "git add .env"}), fixture.Result("t3", false),
			fixture.Call("t4", "Edit", fixture.Object{"file_path": "/home/ann/shop/.env", "old_string": "see", "new_string": secret + " "}), fixture.Result("t4", false),
			fixture.Assistant(text), fixture.User("thanks"),
		}
		lines[2]["toolUseResult"] = fixture.Object{"stdout": text, "password": tracer + "bare"}
		lines[4]["toolUseResult"] = fixture.Object{"type": "create", "filePath": "/home/ann/shop/.env", "content": text}
		for _, line := range lines {
			line["cwd"] = "/home/ann/shop"
		}
		diffs := 0
		for _, s := range subjects(t, save(t, "s.jsonl", string(fixture.Transcript(lines...))), save(t, "g.yaml", fmt.Sprintf(everyInput, secret)), replay.Options{}) {
			if d := s.Decision.Diff; d != nil && strings.Contains(d.Text, tracer) {
				diffs++
			}
			for _, format := range []string{Markdown, Test, Bundle} {
				doc := must(Make(s, format, true))
				for _, leak := range []string{tracer, "/home/ann"} {
					if at := strings.Index(doc.Text, leak); at >= 0 {
						t.Fatalf("the %s of event %d has %q", format, s.Event.Number, doc.Text[max(at-100, 0):min(at+50, len(doc.Text))])
					}
				}
				if format == Bundle {
					must(must(bundle.Read("b", strings.NewReader(doc.Text))).Decide())
				}
			}
			if s.Event.Name == "PreToolUse" && s.Event.Tool == "Write" {
				for format, want := range map[string]string{Prompt: s.Decision.Prompt, Payload: string(s.Event.Payload()), Markdown: "", Bundle: ""} {
					doc := must(Make(s, format, Exact(format)))
					if want != "" && doc.Text != want || !strings.Contains(doc.Text, tracer) || !strings.Contains(fmt.Sprint(doc.Warnings), "seems to hold") {
						t.Errorf("the unmasked %s: %q", format, doc.Warnings)
					}
				}
			}
		}
		if diffs == 0 {
			t.Fatal("no diff holds a secret")
		}
	}
}

func TestNoFormReachesAReportATestOrABundle(t *testing.T) {
	hooks := save(t, "g.yaml", `{version: 1, hooks: [{kind: llm_gate, events: PreToolUse, prompt: p, message: m}]}`)
	for _, f := range fixture.SecretForms(t, 100) {
		write := fixture.Call("t1", "Write", fixture.Object{"file_path": "/r/notes", "content": f.Text + "\n"})
		s := subjects(t, save(t, "s.jsonl", string(fixture.Transcript(fixture.User("go"), write))), hooks, replay.Options{})[0]
		for _, format := range []string{Markdown, Test, Bundle} {
			doc := must(Make(s, format, true))
			if f.ShowsIn(doc.Text) || len(doc.Masked) == 0 || len(doc.Warnings) > 0 {
				t.Errorf("%s: %q shows in the %s, or %q", f.Form, f.Secret, format, doc.Warnings)
			}
			if format == Bundle && !must(must(bundle.Read("b", strings.NewReader(doc.Text))).Decide()).Asked() {
				t.Errorf("%s: the masked bundle does not replay", f.Form)
			}
		}
	}
}

func TestRecordedLeaksAreMaskedAtEveryEvent(t *testing.T) {
	hooks := save(t, "g.yaml", fmt.Sprintf(everyInput, "p"))
	for name, secrets := range map[string][]string{
		"rotate_value": {"Old9Zq7v", "New78tR4"},
		"bot_token":    {"AAC3J27X", "IZ4SOcMz"},
	} {
		for _, s := range subjects(t, filepath.Join("testdata", name+".jsonl"), hooks, replay.Options{}) {
			for _, format := range []string{Markdown, Test, Bundle} {
				text := must(Make(s, format, true)).Text
				if strings.Contains(text, secrets[0]) || strings.Contains(text, secrets[1]) {
					t.Errorf("%s, event %d: %s", name, s.Event.Number, text)
				}
			}
		}
	}
}

func TestASecretThatIsNamedOnlyLaterIsMasked(t *testing.T) {
	transcript := fixture.Transcript(
		fixture.User("go"), fixture.Call("t1", "Bash", fixture.Object{"command": "try sunshine"}), fixture.Result("t1", false),
		fixture.Assistant("DB_PASSWORD=sunshine"), fixture.User("thanks"), fixture.Assistant("done"))
	all := subjects(t, save(t, "s.jsonl", string(transcript)), save(t, "g.yaml", fmt.Sprintf(everyInput, "p")), replay.Options{})
	for _, s := range all {
		if text := must(Make(s, Markdown, true)).Text; strings.Contains(text, "sunshine") {
			t.Error(text)
		}
	}
}

func TestASecretThatAResultShowedIsMaskedWhereItStandsBare(t *testing.T) {
	secret := strings.Repeat(tracer, 4)
	lines := []fixture.Object{
		fixture.User("go"), fixture.Call("t1", "Bash", fixture.Object{"command": "cat .env"}), fixture.Result("t1", false),
		fixture.Call("t2", "Bash", fixture.Object{"command": "login " + secret}),
	}
	lines[2]["toolUseResult"] = fixture.Object{"stdout": "DB_PASSWORD=" + secret}
	all := subjects(t, save(t, "s.jsonl", string(fixture.Transcript(lines...))), save(t, "g.yaml", fmt.Sprintf(everyInput, "p")), replay.Options{})
	s := all[slices.IndexFunc(all, func(s Subject) bool { return s.Event.ToolUseID == "t2" })]
	for _, format := range []string{Markdown, Test, Bundle} {
		if text := must(Make(s, format, true)).Text; strings.Contains(text, tracer) || !strings.Contains(text, "login REDACTED") {
			t.Error(text)
		}
	}
}

func TestMaskingThatChangesTheDecisionIsReported(t *testing.T) {
	transcript := save(t, "s.jsonl", string(fixture.Transcript(fixture.Call("t1", "Bash", fixture.Object{"command": "echo " + planted()[1]}))))
	hooks := save(t, "g.yaml", "{version: 1, hooks: [{kind: block_command, pattern: 'ghp_', reason: r}]}")
	s := subjects(t, transcript, hooks, replay.Options{})[0]
	for _, format := range []string{Markdown, Test, Bundle} {
		if doc := must(Make(s, format, true)); !strings.Contains(fmt.Sprint(doc.Warnings), "unmasked the hook blocks, and masked it is skipped by only_if") {
			t.Errorf("%s: %q", format, doc.Warnings)
		}
	}
}

func TestAnUnmaskedBundleGivesTheSamePrompt(t *testing.T) {
	for _, hooks := range []string{"examples", fixture.Path("docs/examples/python/twins.py")} {
		for _, s := range subjects(t, fixture.Shop, hooks, replay.Options{}) {
			if !s.Decision.Asked() {
				continue
			}
			b := must(bundle.Read("b", strings.NewReader(must(Make(s, Bundle, false)).Text)))
			if got := must(b.Decide()).Prompt; got != s.Decision.Prompt {
				t.Errorf("event %d, %s: %s", s.Event.Number, s.Decision.Hook.Name, got)
			}
			if doc := must(Make(s, Bundle, true)); len(doc.Warnings) > 0 {
				t.Errorf("event %d, %s: %q", s.Event.Number, s.Decision.Hook.Name, doc.Warnings)
			}
		}
	}
}

func TestATranscriptStaysInsideItsFences(t *testing.T) {
	const hostile = "`` ```\n```\n``````\r~~~\n# BREAK <img src=x> | \x1b[2J\u202e\n\n## BREAK"
	transcript := save(t, "s.jsonl", string(fixture.Transcript(fixture.User(hostile), fixture.Call("t1", "Bash", fixture.Object{"command": hostile}))))
	for _, s := range subjects(t, transcript, save(t, "g.yaml", fmt.Sprintf(everyInput, hostile)), replay.Options{})[1:] {
		text := must(Make(s, Markdown, true)).Text
		if strings.ContainsAny(text, "\x1b\r\u202e") || !strings.Contains(text, "␛[2J<U+202E>") {
			t.Errorf("control characters:\n%q", text)
		}
		var headings []string
		for n := range must(astdiff.Parse(text, astdiff.LangOf("a.md"))).Descendants() {
			if n.Kind() == "atx_heading" || n.Kind() == "html_block" {
				headings = append(headings, strings.Fields(n.Text())[1])
			}
		}
		if want := []string{"Hook", "Reproduce", "Hook", "Event", "Trace", "Prompt"}; !slices.Equal(headings, want) {
			t.Errorf("the headings are %q in\n%s", headings, text)
		}
	}
}

func TestTheCommandSurvivesAShellAndMasking(t *testing.T) {
	hooks := save(t, "it's $(a) gate.yaml", fmt.Sprintf(everyInput, "p"))
	home := filepath.Dir(filepath.Dir(hooks))
	t.Setenv("HOME", home)
	chosen := map[replay.Choice]bool{{Hook: "diff", Event: 23}: false, {Hook: "all", Event: 2}: true}
	s := subjects(t, fixture.Shop, hooks, replay.Options{Verdicts: replay.Verdicts{Default: "pass", Chosen: chosen}, Upstream: "12.52", Machine: replay.Machine{Project: must(replay.OpenProject(home))}})[0]
	_, command, _ := strings.Cut(must(Make(s, Markdown, true)).Text, "```sh\n")
	command, _, _ = strings.Cut(command, "\n")
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	got := string(must(exec.Command("sh", "-c", "printf '%s|' "+command).Output()))
	want := fmt.Sprintf("hooktui|replay|%s|--hooks|%s|--event|%d|--hook|all|--fire|all@2|--pass|diff@23|--verdict|pass|--upstream|12.52|--project|%s|",
		fixture.Shop, hooks, s.Event.Number, home)
	if got != want || strings.Contains(command, home) || strings.Contains(command, "home-dev") {
		t.Errorf("%s gives\n%s, want\n%s", command, got, want)
	}
}

func TestAReportShowsOnlyTheHookOfACodexConfig(t *testing.T) {
	config := `[projects."/srv/acme-merger"]` + "\n" + strings.Repeat("# a remark\n", 10) +
		"[[hooks.Stop]]\nhooks = [{type = 'command', command = 'echo own'}]\n"
	s := subjects(t, fixture.CodexOrchard, save(t, "config.toml", config), replay.Options{})[0]
	_, hook, _ := strings.Cut(must(Make(s, Markdown, true)).Text, "```toml\n")
	if !strings.Contains(hook, "command = 'echo own'") || strings.Contains(hook, "acme") {
		t.Error(hook)
	}
}

func TestATestDoesNotExpectASecretOfTheMessage(t *testing.T) {
	call := fixture.Call("t1", "Bash", fixture.Object{"command": "PGPASSWORD=tiger.lily psql"})
	hooks := save(t, "g.yaml", "{version: 1, hooks: [{kind: block_command, pattern: psql, reason: Not tiger.lily}]}")
	s := subjects(t, save(t, "s.jsonl", string(fixture.Transcript(call))), hooks, replay.Options{})[0]
	s.Today, s.Escaped = t.TempDir(), []respell.Attempt{} // which asks for a test at the top of a file
	text := must(Make(s, Test, true)).Text
	if strings.Contains(text, "lily") || !strings.Contains(text, "expect: block") {
		t.Error(text)
	}
}

func TestATestNamesTheProjectByItsMark(t *testing.T) {
	call := fixture.Call("t1", "Bash", fixture.Object{"command": "PATH=/r:/r/bin:/rest psql"})
	hooks := save(t, "g.yaml", "{version: 1, hooks: [{name: g, kind: block_command, pattern: psql, reason: r}]}")
	s := subjects(t, save(t, "s.jsonl", string(fixture.Transcript(call))), hooks, replay.Options{})[0]
	s.Today, s.Escaped = t.TempDir(), []respell.Attempt{}
	want := fmt.Sprintf("PATH=%[1]s:%[1]s/bin:/rest", engine.ProjectMark)
	if text := must(Make(s, Test, true)).Text; !strings.Contains(text, want) {
		t.Error(text)
	}
}
