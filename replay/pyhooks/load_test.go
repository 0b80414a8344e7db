package pyhooks

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/gatefile"
	"github.com/hooktui/hooktui/replay/internal/python"
)

func names(set *Set) string {
	var all []string
	for _, h := range set.Hooks {
		all = append(all, h.Name)
	}
	return strings.Join(all, " ")
}

func labelled(label string) string { return prelude + fmt.Sprintf("nudge('m', label=%q)\n", label) }

func TestTheSampleFilesPassTheirOwnTests(t *testing.T) {
	allPass(t, loadClean(t, "testdata/hookfiles"), 43)
	allPass(t, loadClean(t, fixture.Path("docs", "examples", "python")), 16)
}

func TestPythonHooksDecideAsTheirYAMLTwinsDo(t *testing.T) {
	set := loadClean(t, fixture.Path("docs", "examples", "python", "twins.py"),
		fixture.Path("docs", "examples", "python", "tombstones.py"))
	var twins []*replay.Hook
	for _, h := range set.Hooks {
		_, name, _ := strings.Cut(h.Name, h.Kind+"_")
		loaded, err := gatefile.Load(fixture.Path("docs", "examples", name+".yaml"))
		if err != nil {
			t.Fatal(err)
		}
		twins = append(twins, loaded...)
	}
	s, prompts := openSession(t, fixture.Shop), 0
	for _, verdicts := range []string{replay.VerdictsPass, replay.VerdictsFire} {
		python := newEngine(t, set.Hooks, replay.Options{Verdicts: replay.Verdicts{Default: verdicts}})
		yaml := newEngine(t, twins,
			replay.Options{Verdicts: replay.Verdicts{Default: verdicts}, Upstream: replay.Upstream1251})
		for _, ev := range s.Events() {
			got, want := python.Replay(ev), yaml.Replay(ev)
			for i, d := range got.Decisions {
				if w := want.Decisions[i]; d.Outcome != w.Outcome || d.Reason != w.Reason || d.Prompt != w.Prompt ||
					got.Stdout != want.Stdout {
					t.Errorf("event %d, %s: %s %s, want %s %s", ev.Number, d.Hook.Name, d.Outcome, d.Detail, w.Outcome,
						w.Detail)
				}
				prompts += min(len(d.Prompt), 1)
			}
		}
	}
	if prompts < 20 {
		t.Errorf("only %d prompts were compared", prompts)
	}
}

func TestAFoldersOrderAndNames(t *testing.T) {
	dir := folder(t,
		"a.py", "from . import z\nfrom hooks.common import X\nfrom ._private import Y\n"+labelled("a"),
		"common.py", "X = 1\n"+labelled("common"), "conf.py", labelled("conf"), "z.py", labelled("z"),
		"_private.py", "Y = 1\n", "test_a.py", "1/0", "conftest.py", "1/0", "off.py",
		"1/0\n__capt_hook_skip__ = True\n",
		"sub/__init__.py", "", "sub/b.py", labelled("b"), "plain/c.py", "1/0", "tests/__init__.py", "1/0",
		"saved-on-windows.PY",
		"\ufeff"+prelude+"hook(Event.Stop, 'abc')\r\n@on(Event.Stop)\r\ndef plain(evt): pass\r\n")
	set := loadClean(t, dir)
	// printf 'abc' | sha256sum begins with ba7816bf.
	if want := "conf:nudge_conf z:nudge_z common:nudge_common a:nudge_a saved-on-windows:hook_ba7816bf plain b:nudge_b"; names(set) != want {
		t.Errorf("got  %s\nwant %s", names(set), want)
	}
	if !slices.Contains(set.Files, filepath.Join(dir, "_private.py")) {
		t.Errorf("the files read lack _private.py: %v", set.Files)
	}
	if caches, _ := filepath.Glob(filepath.Join(dir, "__pycache__")); len(caches) > 0 {
		t.Error("loading left a __pycache__")
	}
}

func TestPackagesAndPacksPrefixTheirNames(t *testing.T) {
	plugin := folder(t, ".claude-plugin/plugin.json", `{"name": "my-pack"}`, "capt-hook/pack.toml", "",
		"capt-hook/hooks/__init__.py", "1/0",
		"capt-hook/hooks/a.py", "from .common import X\n"+labelled("a"), "capt-hook/hooks/common.py", "X = 1")
	builtin := folder(t, "builtin_packs/general/pack.toml", "", "builtin_packs/general/hooks/_lib.py", "X = 1",
		"builtin_packs/general/hooks/g.py",
		"from captain_hook.builtin_packs.general.hooks._lib import X\nassert type(X) is int\n"+labelled("g"))
	set := loadClean(t, folder(t, "__init__.py", "'doc'", "a.py", labelled("a")), folder(t, "a.py", labelled("other")),
		filepath.Join(plugin, "capt-hook", "hooks"), filepath.Join(builtin, "builtin_packs", "general", "hooks"))
	if want := "hooks.a:nudge_a a:nudge_other my-pack.a:nudge_a general.g:nudge_g"; names(set) != want {
		t.Errorf("got  %s\nwant %s", names(set), want)
	}
}

func TestAFileThatFailsCostsThatFileAlone(t *testing.T) {
	dir := folder(t,
		"a.py", labelled("before")+"raise KeyError('k')\n",
		"b.py", "\ndef f(:\n",
		"c.py", "import signal\n"+overdue,
		"d.py", "import faulthandler\nfaulthandler._sigsegv()\n",
		"e.py", "import os\nos._exit(3)\n",
		"f.py", "\nopen(__file__ + '.log', 'w')\n",
		"g.py", prelude+"gate('m', only_if=[Tool('Edit')])\n",
		"h.py", prelude+"nudge('m', only_if=['Edit'])\n",
		"i.py", prelude+"Content('(')\n",
		"z.py", "print('hello')\n"+labelled("after")+"nudge('m', label='when', when=lambda evt: True)\n")
	set := load(t, dir)
	var got []string
	for _, f := range set.Failures {
		got = append(got, strings.TrimPrefix(f.Source.String(), dir+"/")+" "+strings.Replace(f.Type, "PatternError",
			"error", 1))
	}
	want := "a.py:3 KeyError, b.py:2 SyntaxError, c.py:2 Overdue, d.py:2 Crash, e.py:2 SystemExit, f.py:2 Refused, " +
		"g.py:2 TypeError, h.py:2 TypeError, i.py:2 error"
	if strings.Join(got, ", ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, ", "), want)
	}
	if text := set.Failures[5].String(); !strings.HasPrefix(text,
		"hooks.f failed to import: Refused: it would write `") {
		t.Errorf("a refusal reads %q", text)
	}
	if names(set) != "a:nudge_before z:nudge_after z:nudge_when" || set.Printed != "hello\n" {
		t.Errorf("hooks %s, printed %q", names(set), set.Printed)
	}
	for range 2 { // the second engine needs a new process, whose callbacks must line up
		if d := decisions(openSession(t, fixture.Commits),
			newEngine(t, set.Hooks, replay.Options{}))["z:nudge_when"][0]; d.Outcome != replay.Fired {
			t.Errorf("%s: %s", d.Outcome, d.Detail)
		}
	}
}

func TestSettingsThatAreNotFollowedAreAnnounced(t *testing.T) {
	const manifest = "# span_edit\n[tools.view]\nbehaves_like = 'Read'\n[tools.patch]\nbehaves_like = 'Edit'\nspan_edit = {path = 'p', content = 'c'}\n"
	for _, c := range []struct {
		load, want string
		files      []string
	}{
		{"", "conf.py:2 `classifier`",
			[]string{"conf.py", "# the classifier\ndef classifier(event): pass", "b.py", ""}},
		{"a.py", "conf.py:3 `classifier`",
			[]string{"conf.py", "\ufeffraise SystemExit\r\nif True:\r\n  from x import classifier"}},
		{"", "", []string{"conf.py", "class Settings:\n    classifier = 1"}},
		{"hooks", "pack.toml:6 `patch`",
			[]string{"pack.toml", manifest, "hooks/a.py", "", "hooks/b.py", "", "hooks/conf.py", "classifier = 1"}},
	} {
		dir := folder(t, append(c.files, "a.py", "")...)
		problems := loadClean(t, filepath.Join(dir, c.load)).Problems
		if len(problems) != min(len(c.want), 1) {
			t.Errorf("%q: %+v", c.files, problems)
		}
		place, name, _ := strings.Cut(c.want, " ")
		for _, p := range problems {
			if p.Source.String() != filepath.Join(dir, place) || !strings.Contains(p.Cause, name) || !p.Announce ||
				p.Dead {
				t.Errorf("got %+v, want %s", p, c.want)
			}
		}
	}
}

func TestWhatWeLackCostsOnlyTheHooksThatUseIt(t *testing.T) {
	set := loadClean(t, folder(t, "a.py", prelude+`from captain_hook import Clause, Future, NlpSignal, tomorrow
from captain_hook.style import StyleRule
from cc_transcript.filterspec import MARKER
class Rule(StyleRule[int], scope="x"):
    kinds = ~Future.a | MARKER & Future(*Future)
nudge("m", label="clause", only_if=[UserSaid(Clause("x"))])
nudge("m", label="rule", only_if=[Or(Rule(), Tool("None"))])
nudge("m", label="decided", only_if=[Future(), Tool("None")])
def swallowing(evt):
    try: return "text" in MARKER
    except: return False
nudge("m", label="swallowed", when=swallowing)
nudge("m", label="attribute", when=lambda evt: evt.tomorrow)
tomorrow("m", label="primitive", only_if=[Tool("Read")])
rewrite_command("a", "b", label="rewrite")
nudge("m", label="nlp", events=Event.PreToolUse, signals=Signals([NlpSignal(weight=1), Signal(pattern=".")], 2, origin="any"))
nudge("m", label="short", events=Event.PreToolUse, signals=Signals([NlpSignal(weight=1)], 2, origin="any"))
nudge("m", label="operand", when=lambda evt: MARKER in "text")
nudge("m", label="fine", shiny=True)
`))
	all := decisions(openSession(t, fixture.Commits), newEngine(t, set.Hooks, replay.Options{}))
	for name, want := range map[string]string{
		"a:nudge_clause": "unknown `Clause` a.py:7", "a:nudge_rule": "unknown `StyleRule` a.py:5",
		"a:nudge_decided":   "skipped",
		"a:nudge_swallowed": "unknown", "a:nudge_attribute": "unknown `evt.tomorrow` a.py:14",
		"a:tomorrow_primitive":      "unknown `tomorrow` a.py:15",
		"a:rewrite_command_rewrite": "skipped", "a:nudge_nlp": "unknown spaCy a.py:17", "a:nudge_short": "skipped",
		"a:nudge_fine":    "unknown `nudge(shiny=)`",
		"a:nudge_operand": "unknown a.py:19",
	} {
		d := all[name][0]
		for word := range strings.FieldsSeq(want) {
			if !strings.Contains(string(d.Outcome)+" "+d.Detail, word) {
				t.Errorf("%s: %s %s; want %s", name, d.Outcome, d.Detail, want)
			}
		}
	}
	if problems := set.Hooks[len(set.Hooks)-1].Problems; len(problems) != 1 ||
		!strings.Contains(problems[0].Cause, "`shiny`") {
		t.Errorf("problems = %+v", problems)
	}
}

func TestWithoutPythonTheErrorSaysWhatIsMissing(t *testing.T) {
	dir := folder(t, "a.py", "")
	t.Setenv("PATH", t.TempDir())
	if _, err := Load([]string{dir}, Options{}); !errors.Is(err, python.ErrMissing) ||
		!strings.Contains(err.Error(), "no python3 on the PATH") {
		t.Errorf("error = %v", err)
	}
	if !HasHooks(dir) || HasHooks(os.Getenv("PATH")) {
		t.Error("HasHooks needs no Python")
	}
}
