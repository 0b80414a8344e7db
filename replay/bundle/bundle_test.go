package bundle

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/replay/internal/python"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/replay/settings"
	"github.com/hooktui/hooktui/sessions"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const stateful = `version: 1
hooks:
  - {name: first, kind: block_command, pattern: [sed], reason: r}
  - {name: full, kind: llm_nudge, events: [PreToolUse, Stop], prompt: p, message: m, transcript: full, max_fires: 4, diff: staged}
  - {name: lanes, kind: llm_gate, prompt: p, message: m, only_if: [read_file: "*/debug.py", ran_command: [python3]]}
  - {name: scored, kind: llm_nudge, prompt: p, message: m, signals: {patterns: [the], origin: any}, max_fires: null}
`

// eachDecision packs every decision of a session, and hands over the decision with its bundle as read back.
func eachDecision(t *testing.T, path string, hooks []*replay.Hook, o replay.Options, check func(*replay.Decision, *Bundle)) {
	s := must(sessions.Open(path, sessions.Options{}))
	defer s.Close()
	eng := replay.New(hooks, o)
	defer eng.Close()
	for _, ev := range s.Events() {
		for _, d := range eng.Replay(ev).Decisions {
			if d.Reason == "only_if" && ev.Number%10 != 0 {
				continue
			}
			source, err := os.ReadFile(d.Hook.Source.File)
			if err != nil {
				source = []byte(stateful)
			}
			b, err := Make(Request{Session: s, Engine: eng, Event: ev, Hook: d.Hook, Source: string(source)})
			if err != nil {
				t.Fatalf("event %d, %s: %v", ev.Number, d.Hook.Name, err)
			}
			check(&d, must(Read("b", bytes.NewReader(b.Encode()))))
		}
	}
}

func roundTrip(t *testing.T, path string, hooks []*replay.Hook, o replay.Options, wantPrompts int) {
	prompts := 0
	eachDecision(t, path, hooks, o, func(want *replay.Decision, b *Bundle) {
		got := must(b.Decide())
		if got.Outcome != want.Outcome || got.Reason != want.Reason || got.Prompt != want.Prompt || got.Message != want.Message {
			t.Errorf("event %d, %s: %s %s", b.file.Event.Number, want.Hook.Name, got.Outcome, got.Detail)
		}
		prompts += min(len(want.Prompt), 1)
	})
	if prompts < wantPrompts {
		t.Errorf("only %d prompts", prompts)
	}
}

func examples() (hooks []*replay.Hook) {
	for _, file := range must(filepath.Glob(fixture.Path("docs", "examples", "*.yaml"))) {
		hooks = append(hooks, must(gatefile.Load(file))...)
	}
	return hooks
}

func TestEveryDecisionReplaysToTheSameBytes(t *testing.T) {
	roundTrip(t, fixture.Shop, examples(), replay.Options{}, 15)
	roundTrip(t, fixture.Shop, must(gatefile.Parse("g.yaml", stateful)), replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsFire}, Upstream: replay.Upstream1252}, 4)
	roundTrip(t, fixture.Shop, examples(), replay.Options{Machine: replay.Machine{Project: engine.KeptProject{Gitignore: []string{"cart.py"}}.Project()}, Verdicts: replay.Verdicts{Chosen: map[replay.Choice]bool{{Hook: "scope_check", Event: 25}: true}}}, 5)
	file := must(settings.Load(filepath.Join(fixture.Recording("guarded"), "settings.json"), settings.Options{}))
	roundTrip(t, fixture.Guarded, file.Hooks, replay.Options{}, 5)
}

func TestDecisionsOnCodexReplayToTheSameBytes(t *testing.T) {
	roundTrip(t, fixture.CodexOrchard, examples(), replay.Options{}, 15)
}

func TestAPythonHookReplaysWithoutPython(t *testing.T) {
	set, err := pyhooks.Load([]string{fixture.Path("docs", "examples", "python")}, pyhooks.Options{})
	if errors.Is(err, python.ErrMissing) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	defer must(set, err).Close()
	t.Setenv("PATH", "")
	roundTrip(t, fixture.Shop, set.Hooks, replay.Options{}, 15)
	frozen := 0
	eachDecision(t, fixture.Shop, set.Hooks, replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsFire}}, func(_ *replay.Decision, b *Bundle) {
		frozen += strings.Count(fmt.Sprint(must(b.Decide()).Trace), "no code ran")
	})
	if frozen == 0 {
		t.Error("no result is labelled as frozen")
	}
}

// released is a bundle of version 1, which every later release must open.
func released() *Bundle { return must(Open("testdata/v1.json")) }

func TestAReleasedBundleOpens(t *testing.T) {
	d := must(released().Decide())
	if want := "<introduced>\nprint(\"coupon\", coupon.value)\n</introduced>"; d.Outcome != replay.Passed || !strings.Contains(d.Prompt, want) {
		t.Errorf("%s: %s", d.Outcome, d.Prompt)
	}
	for _, ref := range []string{"1", "13", "PreToolUse:last"} {
		if _, err := released().Session().Find(ref); err != nil {
			t.Error(err)
		}
	}
}

func TestAMendedHookInheritsTheFiresOfTheBundlesOwn(t *testing.T) {
	b := released()
	b.file.Fires = []replay.Fire{{Event: 5, Hook: "stray_prints", Counts: true}}
	for limit, want := range map[int]string{1: "max_fires", 2: ""} {
		hooks := must(gatefile.Parse("fixed.yaml", fmt.Sprintf(`{version: 1, hooks: [{kind: llm_nudge, events: PreToolUse, prompt: p, message: m, max_fires: %d}]}`, limit)))
		if d := replay.New(hooks, b.Options(replay.Options{}, hooks)).Replay(b.Session().Events()[0]).Decisions[0]; string(d.Reason) != want {
			t.Errorf("max_fires %d: %s %s", limit, d.Outcome, d.Detail)
		}
	}
}

func TestMaskReachesEveryString(t *testing.T) {
	b := released()
	replacer := strings.NewReplacer("coupon", `c\"x`, `"cwd": "/home/dev/shop`, `"cwd": "***`)
	if err := b.Mask(func(json []byte) []byte { return []byte(replacer.Replace(string(json))) }); err != nil {
		t.Fatal(err)
	}
	if data := string(b.Encode()); strings.Contains(data, "coupon") || !strings.Contains(data, `"cwd": "***"`) {
		t.Error("something was left unmasked")
	}
}

func TestBadBundlesAreRefusedWithTheCause(t *testing.T) {
	good := string(released().Encode())
	for text, want := range map[string]string{
		good[:len(good)/2]:                    "cut short",
		`{"hooktui_bundle": 2, "event": "x"}`: "of version 2",
		`{"hooktui_bundle": 1}`:               "payload",
		`{"hooktui_bundle": 1, "transcript": {"lines": [{"omitted": 9000000000000000000}, {"omitted": 9000000000000000000}]}}`: "limit",
	} {
		if _, err := Read("b", strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s: %v", text, err)
		}
	}
	saved := "\ufeff\r\n" + strings.ReplaceAll(good, "\n", "\r\n")
	if !Is(bufio.NewReader(strings.NewReader(saved))) || must(must(Read("b", strings.NewReader(saved))).Decide()).Prompt != must(released().Decide()).Prompt {
		t.Error("a bundle saved on Windows differs")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(released().Encode())
	f.Add([]byte(`{"hooktui_bundle":1,"event":{"payload":{"hook_event_name":"Stop"}},"hook":{"language":"python","frozen":{"hook":
		{"kind":"on","events":"Stop","handler":{"$hooktui":"handler","id":1}},"calls":[{"id":1,"effects":[{"op":"question","args":{}}]}]}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if b, err := Read("b", bytes.NewReader(data)); err == nil {
			if d, err := b.Decide(); err == nil && d.Outcome == "" {
				t.Error("a decision without an outcome")
			}
		}
	})
}

func TestALongSessionGivesAsMuchHistoryAsTheDecisionNeeds(t *testing.T) {
	lines := []fixture.Object{fixture.User("first"), fixture.User("private"), fixture.Call("w", "Write", fixture.Object{"file_path": "a.py", "content": ""})}
	for range firstReach {
		lines = append(lines, fixture.Object{"type": "mode"})
	}
	s := must(sessions.Read(bytes.NewReader(fixture.Transcript(append(lines, fixture.User("go"), fixture.Assistant("done"))...)), sessions.Options{}))
	for keys, holdsAll := range map[string]bool{"contexts: [user_messages: {last: 1}]": false, `only_if: [touched_file: "*.py"], contexts: [after_edit]`: true} {
		source := "{version: 1, hooks: [{kind: llm_gate, prompt: p, message: m, " + keys + "}]}"
		hooks := must(gatefile.Parse("g.yaml", source))
		b := must(Make(Request{Session: s, Engine: replay.New(hooks, replay.Options{}), Event: must(s.Find("Stop:1")), Hook: hooks[0], Source: source}))
		if bytes.Contains(b.Encode(), []byte("private")) != holdsAll {
			t.Errorf("%s: %v", keys, b.Holds())
		}
	}
}

func TestABundleOwnsUpToWhatItHolds(t *testing.T) {
	parts := map[string]string{"files_before": "before the patch", "subagents": "subagents", "recorded": "that ran"}
	hooks, met := must(gatefile.Parse("g.yaml", stateful)), map[string]bool{}
	for _, path := range []string{fixture.CodexOrchard, fixture.Shop} {
		eachDecision(t, path, hooks, replay.Options{}, func(_ *replay.Decision, b *Bundle) {
			text, told := string(b.Encode()), strings.Join(b.Holds(), "\n")
			for key, words := range parts {
				if !strings.Contains(text, `"`+key+`": [`) {
					continue
				}
				met[key] = true
				if !strings.Contains(told, words) {
					t.Errorf("event %d has %s, and says only:\n%s", b.file.Event.Number, key, told)
				}
			}
		})
	}
	if len(met) < len(parts) {
		t.Errorf("the bundles had only %v", met)
	}
}
