package pyhooks_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/sandbox"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/bundle"
	"github.com/hooktui/hooktui/replay/pyhooks"
	"github.com/hooktui/hooktui/sessions"
)

const variedHooks = "testdata/real/varied"

// interpreters are those that HOOKTUI_RELEASES lists, as PATH lists folders. Each has a release of captain-hook.
func interpreters(t testing.TB) []string {
	list := filepath.SplitList(os.Getenv("HOOKTUI_RELEASES"))
	if len(list) == 0 {
		t.Skip("HOOKTUI_RELEASES names no interpreter that has captain-hook")
	}
	fixture.ScratchHome(t)
	return list
}

func loadReal(t testing.TB, path string, o pyhooks.Options) *pyhooks.Set {
	if o.Project = t.TempDir(); o.Real == nil {
		o.Real = &pyhooks.Real{}
	}
	set, err := pyhooks.Load([]string{path}, o)
	if err != nil || !set.Upstream.Real || len(set.Failures) > 0 {
		t.Fatalf("the release did not load the hooks: %v, %+v", err, set)
	}
	t.Cleanup(func() { set.Close() })
	return set
}

func recordedSessions(t testing.TB) (all []*sessions.Session) {
	folder, _ := filepath.Abs("../../testdata/recordings")
	paths, _ := filepath.Glob(filepath.Join(folder, "*", "projects", "*", "*.jsonl"))
	for _, path := range paths {
		s, err := sessions.Open(path, sessions.Options{})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { s.Close() })
		all = append(all, s)
	}
	if len(all) == 0 {
		t.Fatal("no recordings")
	}
	return all
}

// fires is the verdict at an event. Both verdicts are met, and most turns are not silenced at their start.
func fires(ev *sessions.Event) bool { return ev.Position%11 == 0 }

func replayAll(hooks []*replay.Hook, s *sessions.Session) (results []*replay.Result, each []time.Duration) {
	o := replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsPass, Chosen: map[replay.Choice]bool{}}}
	for _, ev := range s.Events() {
		for _, h := range hooks {
			o.Verdicts.Chosen[replay.Choice{Hook: h.Name, Event: ev.Position}] = fires(ev)
		}
	}
	e := replay.New(hooks, o)
	defer e.Close()
	for _, ev := range s.Events() {
		start := time.Now()
		if result := e.Replay(ev); len(result.Decisions) > 0 {
			results, each = append(results, result), append(each, time.Since(start))
		}
	}
	return results, each
}

type bareResult struct {
	Stdout  string
	Sent    []string
	Seconds float64 `json:"s"`
}

// runBare has a release dispatch the events of those results, with nothing of ours in between.
func runBare(t testing.TB, python string, results []*replay.Result) (all []bareResult) {
	var input bytes.Buffer
	for _, r := range results {
		ev, cuts := r.Event, map[string]int64{}
		for _, cut := range append(ev.SessionTranscript().Subagents(), ev.SessionTranscript(), ev.Transcript()) {
			cuts[cut.Path()] = cut.Offset()
		}
		json.NewEncoder(&input).Encode(map[string]any{
			"name": ev.Name, "payload": json.RawMessage(ev.Payload()), "transcripts": cuts, "fires": fires(ev),
			"before": ev.Before().Text, "root": ev.Root(), "session": filepath.Base(ev.Session().Path()),
		})
	}
	scratch := t.TempDir()
	cmd := exec.Command(python, "-B", "testdata/real/bare.py", variedHooks, scratch)
	cmd.Stdin, cmd.Env = &input, []string{"HOME=" + scratch, "CAPT_HOOK_TEST_NO_LIVE=1", "PYTHONHASHSEED=0"}
	out, err := cmd.Output()
	for line := range bytes.Lines(out) {
		all = append(all, bareResult{})
		json.Unmarshal(line, &all[len(all)-1])
	}
	if err != nil || len(all) != len(results) {
		t.Fatalf("the bare driver gave %d results of %d: %#v", len(all), len(results), err)
	}
	return all
}

var windowTag = regexp.MustCompile(`<transcript [^>]*>`)

func TestTheDriverAgreesWithEachReleaseAndTheImitationWithItsOwn(t *testing.T) {
	for i, python := range interpreters(t) {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			set := loadReal(t, variedHooks, pyhooks.Options{Python: python})
			var all []*replay.Result
			for _, s := range recordedSessions(t) {
				results, _ := replayAll(set.Hooks, s)
				all = append(all, results...)
				if strings.HasPrefix(set.Upstream.Release, replay.Upstream1251+".") {
					holdImitation(t, python, s, results)
				}
			}
			for i, want := range runBare(t, python, all) {
				var sent []string
				for _, d := range all[i].Decisions {
					for _, request := range d.Requests {
						sent = append(sent, request.Prompt+request.State)
					}
				}
				text := func(stdout string, sent []string) string {
					return windowTag.ReplaceAllString(stdout+"\n"+strings.Join(sent, "\n"), "")
				}
				if got, want := text(all[i].Stdout, sent), text(want.Stdout, want.Sent); got != want {
					t.Fatalf("%s, event %s:\n%s\nwant:\n%s", all[i].Event.File, all[i].Event.ID(), got, want)
				}
			}
		})
	}
}

func holdImitation(t *testing.T, python string, s *sessions.Session, real []*replay.Result) {
	set, err := pyhooks.Load([]string{variedHooks}, pyhooks.Options{Python: python})
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	text := func(r *replay.Result) (lines []string) {
		for _, d := range r.Decisions {
			lines = append(lines, fmt.Sprintln(d.Hook.Name, d.Hook.Kind, d.Hook.Source, d.Outcome, d.Reason, d.Message))
		}
		return append(lines, r.Stdout)
	}
	imitated, _ := replayAll(set.Hooks, s)
	for i, r := range imitated {
		if got, want := text(r), text(real[i]); !slices.Equal(got, want) {
			t.Errorf("%s, event %s: the imitation has\n%s\nwant:\n%s", s.Path(), r.Event.ID(), got, want)
			return
		}
	}
}

func TestAnUnrulyHookHarmsNoOtherAndLeavesNoTrace(t *testing.T) {
	python := interpreters(t)[0]
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	folder := t.TempDir()
	payload := fmt.Appendf(nil, `{"hook_event_name":"UserPromptSubmit","session_id":"s","prompt":"%s %d"}`,
		folder, listener.Addr().(*net.TCPAddr).Port)
	ev, _ := sessions.NewEvent(payload, sessions.Inputs{Number: 1})
	for programs, starts := range map[bool]string{false: "unknown", true: "passed"} {
		set := loadReal(t, "testdata/real/unruly.py",
			pyhooks.Options{Python: python, Timeout: 3 * time.Second, Real: &pyhooks.Real{Programs: programs}})
		e := replay.New(set.Hooks, replay.Options{})
		result := e.Replay(ev)
		e.Close()
		var got []string
		for _, d := range result.Decisions {
			got = append(got, string(d.Outcome))
		}
		want := "fired error error error error passed " + starts + " unknown fired"
		if strings.Join(got, " ") != want || !strings.Contains(result.Stdout, `First.\n\nLast.`) {
			t.Errorf("got %v and %s, want %s:\n%+v", got, result.Stdout, want, result.Decisions)
		}
	}
	for _, outside := range []string{folder, os.Getenv("HOME")} {
		if left, _ := os.ReadDir(outside); len(left) > 0 {
			t.Errorf("%s has %v", outside, left)
		}
	}
	listener.SetDeadline(time.Now().Add(10 * time.Millisecond))
	if _, err := listener.Accept(); err == nil {
		t.Error("a hook reached the listener")
	}
}

func TestAPromptNamesNoTemporaryFolder(t *testing.T) {
	set := loadReal(t, variedHooks, pyhooks.Options{
		Python: interpreters(t)[0], Real: &pyhooks.Real{Sandbox: sandbox.Off}, // so that nothing is at its own path
	})
	s, prompts := recordedSessions(t)[1], ""
	results, _ := replayAll(set.Hooks, s)
	for _, r := range results {
		for _, d := range r.Decisions {
			prompts += d.Prompt + d.Message
		}
	}
	named := strings.HasPrefix(set.Upstream.Release, replay.Upstream1251+".") // later ones give an id
	if prompts == "" || strings.Contains(prompts, filepath.Join(os.TempDir(), "hooktui-")) ||
		named && !strings.Contains(prompts, `<transcript path="`+s.Path()+`">`) {
		t.Errorf("the prompts are\n%s", prompts)
	}
}

func TestAFileThatOnlyTheReleaseImportsIsNoFailure(t *testing.T) {
	python, folder := interpreters(t)[0], t.TempDir()
	const gate = "from captain_hook import gate\n%s\ngate('Stop.')\n"
	for name, line := range map[string]string{
		"plain.py": "", "broken.py": "raise ValueError", "writes.py": "import tempfile; tempfile.mkdtemp()",
	} {
		os.WriteFile(filepath.Join(folder, name), fmt.Appendf(nil, gate, line), 0o600)
	}
	set, err := pyhooks.Load([]string{folder},
		pyhooks.Options{Python: python, Project: t.TempDir(), Real: &pyhooks.Real{OnFailure: true}})
	if err != nil {
		t.Fatal(err)
	}
	defer set.Close()
	if len(set.Failures) != 1 || set.Failures[0].Type != "ValueError" || len(set.Hooks) != 2 ||
		set.Hooks[0].Decider != nil || set.Hooks[1].Decider == nil {
		t.Errorf("failures %v, hooks %+v", set.Failures, set.Hooks)
	}
}

func TestABundleShowsARealDecisionWithoutPython(t *testing.T) {
	list := interpreters(t)
	set, s := loadReal(t, variedHooks, pyhooks.Options{Python: list[len(list)-1]}), recordedSessions(t)[0]
	e := replay.New(set.Hooks, replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsFire}})
	defer e.Close()
	for _, ev := range s.Events() {
		for _, want := range e.Replay(ev).Decisions {
			if !want.Asked() {
				continue
			}
			b, err := bundle.Make(bundle.Request{Session: s, Engine: e, Event: ev, Hook: want.Hook})
			if err != nil {
				t.Fatal(err)
			}
			got, err := b.Decide()
			if err != nil || got.Prompt != want.Prompt || *got.Upstream != *want.Upstream || !got.Verdict.Fires ||
				!slices.Equal(got.Trace, want.Trace) {
				t.Fatalf("got %+v, %v; want %+v", got, err, want)
			}
			return
		}
	}
	t.Fatal("no hook asked a model")
}

// BenchmarkRealEvent gives the median cost of an event, as a multiple of that with the bare driver.
func BenchmarkRealEvent(b *testing.B) {
	list := interpreters(b)
	python := list[len(list)-1]
	set := loadReal(b, variedHooks, pyhooks.Options{Python: python})
	longest := slices.MaxFunc(recordedSessions(b), func(x, y *sessions.Session) int {
		return len(x.Events()) - len(y.Events())
	})
	var ours, bare []float64
	for b.Loop() {
		results, each := replayAll(set.Hooks, longest)
		for i, r := range runBare(b, python, results) {
			ours, bare = append(ours, each[i].Seconds()), append(bare, r.Seconds)
		}
	}
	slices.Sort(ours)
	slices.Sort(bare)
	b.ReportMetric(1000*ours[len(ours)/2], "event-ms")
	b.ReportMetric(ours[len(ours)/2]/bare[len(bare)/2], "times-bare")
}
