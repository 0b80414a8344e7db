package export

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay"
	"github.com/hooktui/hooktui/replay/inline"
)

// pasteAndRun pastes each test where its note says, and runs the file.
func pasteAndRun(t *testing.T, hooks string, docs []*Document) {
	t.Helper()
	lines := slices.Collect(strings.Lines(string(must(os.ReadFile(hooks)))))
	place := regexp.MustCompile("paste it after (?:line|the (?:hook's )?`(.)`.* line) (\\d+)")
	for _, doc := range docs {
		at := place.FindStringSubmatch(strings.Join(doc.Notes, "\n"))
		if at == nil {
			t.Fatalf("no place in %q", doc.Notes)
		}
		line := &lines[must(strconv.Atoi(at[2]))-1]
		i := strings.LastIndex(*line, at[1]) + len(at[1])
		*line = (*line)[:i] + doc.Text + (*line)[i:]
	}
	pasted := strings.Join(lines, "")
	results := inline.Run(load(t, save(t, filepath.Base(hooks), pasted)).Hooks, inline.Options{})
	if had := len(inline.Run(load(t, hooks).Hooks, inline.Options{})); len(results) != had+len(docs) {
		t.Errorf("%d tests, want %d and %d, in\n%s", len(results), had, len(docs), pasted)
	}
	for _, r := range results {
		if r.Status != inline.Pass {
			t.Errorf("%.300s: %s %s %s", r.ID, r.Status, r.Reason, r.Why)
		}
	}
}

func TestEachDecisionOfARecordingPastesAndPasses(t *testing.T) {
	files := slices.Concat(must(filepath.Glob(fixture.Path("docs/examples/*.yaml"))), must(filepath.Glob(fixture.Path("docs/examples/python/*.py"))))
	for _, hooks := range files {
		t.Run(filepath.Base(hooks), func(t *testing.T) {
			t.Parallel()
			var docs []*Document
			seen := map[[3]string]bool{}
			for _, s := range subjects(t, fixture.Shop, hooks, replay.Options{}) {
				// Each run of a callback starts a process, so these hooks get one test for each way to decide.
				way := [3]string{s.Decision.Hook.Name, s.Event.Tool, string(s.Decision.Outcome)}
				if seen[way] && filepath.Base(hooks) == "callbacks.py" {
					continue
				}
				seen[way] = true
				doc, d := must(Make(s, Test, filepath.Ext(hooks) == ".yaml")), s.Decision
				docs = append(docs, doc)
				fired := regexp.MustCompile(`(expect: (block|warn)|(Block|Warn)\(\),)\n$`).MatchString(doc.Text)
				if len(doc.Warnings) > 0 && d.Outcome != replay.Unknown || d.Outcome != replay.Unknown && fired != (d.Asked() || d.Outcome == replay.Fired) ||
					strings.Count(doc.Text, "role") > 1 {
					t.Errorf("event %d, %s %s %s:\n%s", s.Event.Number, d.Hook.Name, d.Outcome, d.Reason, doc.Text)
				}
			}
			pasteAndRun(t, hooks, docs)
		})
	}
}

func TestATestFitsAnyLayoutAndKeepsOddText(t *testing.T) {
	const odd = "a: \"b\" #c\n\tx\x1b[0m\u202e \\n é😀\n"
	transcript := save(t, "s.jsonl", string(fixture.Transcript(fixture.User("go"), fixture.Call("t1", "Write", fixture.Object{"file_path": "no", "content": odd}))))
	const regex = `'^a: "b" #c\n\tx\x1b\[0m\u202e \\n é😀\n\Z'`
	const block = "version: 1\nhooks:\n- kind: nudge\n  only_if:\n  - content: " + regex + "\n  message: |\n    m\n"
	const python = "from captain_hook import Content, nudge\nnudge(\n    'm',\n    only_if=[Content(r" + regex + ")],\n"
	for i, source := range []string{
		block + "\n# next\n- {kind: gate, message: m}\n", block + "  tests:\n", block + "  tests: []\n", block + "  tests:\n  - {input: {}, expect: allow}\n",
		strings.ReplaceAll(block, "\n", "\r\n"), "version: 1\nhooks:\n  - {kind: nudge, message: m,\n     only_if: [content: " + regex + "]}\n",
		python + ")\n", python + "    tests={},\n)\n",
	} {
		name := "gates.yaml"
		if strings.HasPrefix(source, python) {
			name = "gates.py"
		}
		hooks := save(t, name, source)
		doc := must(Make(subjects(t, transcript, hooks, replay.Options{})[0], Test, true))
		if !strings.Contains(strings.ToLower(doc.Text), "warn") || len(doc.Warnings) > 0 || strings.ContainsAny(doc.Text, "\x1b\u202e") {
			t.Errorf("layout %d: %s", i, doc.Text)
		}
		pasteAndRun(t, hooks, []*Document{doc})
	}
}

func TestATestCarriesAFlipAndOwnsUpToLostState(t *testing.T) {
	hooks := fixture.Path("docs/examples/diff_review.yaml")
	all := subjects(t, fixture.Shop, hooks, replay.Options{Verdicts: replay.Verdicts{Default: replay.VerdictsFire, Chosen: map[replay.Choice]bool{{Hook: "diff_review", Event: 23}: false}}})
	flipped := must(Make(all[slices.IndexFunc(all, func(s Subject) bool { return s.Event.Number == 23 })], Test, true))
	spent := must(Make(all[slices.IndexFunc(all, func(s Subject) bool { return s.Decision.Reason == "max_fires" })], Test, true))
	if !strings.Contains(flipped.Text, "llm: {block: false}") || !strings.HasSuffix(flipped.Text, "expect: allow\n") {
		t.Error(flipped.Text)
	}
	if !strings.Contains(spent.Text, "# Warning: in the session the hook is skipped by max_fires") {
		t.Error(spent.Text)
	}
	pasteAndRun(t, hooks, []*Document{flipped, spent})
}
