package focus

import (
	"bytes"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/sessions"
)

type object = fixture.Object

func with(line object, key string, value any) object {
	line[key] = value
	return line
}

func reply(id string, tokens int) object {
	usage := object{"input_tokens": tokens - 3, "output_tokens": 1, "cache_creation_input_tokens": 1,
		"cache_read_input_tokens": 1}
	return object{"type": "assistant", "message": object{"id": id, "model": "opus", "content": "ok", "usage": usage}}
}

func listing(initial bool, names ...string) object {
	return object{"type": "attachment", "attachment": object{"type": "skill_listing", "isInitial": initial,
		"names": names}}
}

func prompts(t *testing.T, data []byte) []*sessions.Event {
	s, err := sessions.Read(bytes.NewReader(data), sessions.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(slices.Clone(s.Events()), func(e *sessions.Event) bool {
		return e.Name != sessions.UserPromptSubmit
	})
}

func TestMomentsOfASession(t *testing.T) {
	data := fixture.Transcript(
		fixture.User("one"), listing(true, "a", "b"), reply("1", 50), reply("1", 150),
		with(reply("2", 999), "isSidechain", true),
		fixture.Assistant("no usage"), with(fixture.User("meta"), "isMeta", true),
		fixture.User("two"), listing(false, "b", "c"), reply("3", 160),
		object{"type": "system", "subtype": "compact_boundary"},
		fixture.User("three"), reply("4", 20), listing(true, "z"),
		fixture.User("<command-name>/clear</command-name>"), fixture.User("four"), reply("5", 30),
		with(fixture.User("five"), "sessionId", "other"),
	)
	data = bytes.Replace(data, []byte("\n"), []byte("\nnot JSON\n"), 1)
	offset := func(text string) int64 {
		return int64(bytes.LastIndexByte(data[:bytes.Index(data, []byte(text))], '\n') + 1)
	}
	want := []string{ // bytes, tokens, earlier prompts, their peak, summed tokens, skills
		fmt.Sprint(0, 0, 0, 0, 0, 2),
		fmt.Sprint(offset(`"two"`), 150, 1, 0, 1199, 2),
		fmt.Sprint(offset(`"three"`), 0, 2, 150, 1359, 3),
		fmt.Sprint(offset(`"four"`)-offset("/clear"), 0, 0, 0, 0, 1),
		fmt.Sprint(0, 0, 0, 0, 0, 1),
	}
	events := prompts(t, data)
	equal(t, "prompts", len(events), len(want))
	var backward Meter
	for i, ev := range slices.Backward(events) {
		m, _ := backward.Measure(ev, nil)
		equal(t, ev.Label(), fmt.Sprint(m.Bytes, m.Tokens, m.Earlier, m.EarlierTokens, m.Spend.Tokens, m.Skills),
			want[i])
		if i == 0 || i == 4 {
			continue // live, neither the listing after a prompt nor its own line is there yet
		}
		written := sessions.ParseTranscript("", data[:offset(`"`+ev.Label()+`"`)])
		equal(t, ev.Label(), written.ContextTokens(), m.Tokens)
		live, _ := sessions.NewEvent(ev.Payload(),
			sessions.Inputs{Transcript: func() sessions.Transcript { return written }})
		if got, _ := new(Meter).Measure(live, nil); !reflect.DeepEqual(got, m) {
			t.Errorf("%s: live %+v, replayed %+v", ev.Label(), got, m)
		}
	}
}

func TestCost(t *testing.T) {
	for model, want := range map[string][4]float64{"claude-opus-4": {5, 25, 6.25, 0.5}, "haiku": {1, 5, 1.25, 0.1},
		"other": {3, 15, 3.75, 0.3}} {
		for i, u := range []sessions.Usage{{Input: 1e6}, {Output: 1e6}, {CacheWrite: 1e6}, {CacheRead: 1e6}} {
			u.Model = model
			equal(t, u, price(u), want[i])
		}
	}
	m, _ := new(Meter).Measure(prompts(t, fixture.Transcript(reply("1", 100_000), reply("1", 200_000),
		fixture.User("go")))[0], nil)
	equal(t, "every line, and once", formatCost(m.Spend.Cost)+formatCost(m.Spend.CostOnce), "$1.50$1.00")
}

func TestProject(t *testing.T) {
	for path, want := range map[string]string{
		"a/b/c/d/main.tf": "Terraform", "a/b/c/d/e/main.tf": "", "node_modules/x.tf": "", "a/.git/x.tf": "",
		"skills_library/x.tf": "",
		"x.bicep":             "bicep", "azure.yaml": "azure.yaml/azd", "azure.yml": "azure.yaml/azd",
		"a/azure.yml": "",
		"Dockerfile":  "Docker", "Dockerfile.dev": "Docker", "a/Dockerfile": "", ".gitlab-ci.yml": "GitLab CI",
		".github/workflows/ci": "GitHub Actions", "k8s/x.tf": "Terraform, Kubernetes",
		"deployment/a.yaml": "Kubernetes", "deployment.md": "",
	} {
		equal(t, path, strings.Join(findInfra(fstest.MapFS{path: {}}), ", "), want)
	}
	meter := Meter{Project: fstest.MapFS{
		".claude/skills/a/x": {}, ".claude/skills/file": {},
		".claude/skills/link": {Mode: fs.ModeSymlink, Data: []byte("a")},
	}}
	m, _ := meter.Measure(prompts(t, fixture.Transcript(listing(true, "a", "b"), fixture.User("go")))[0], nil)
	equal(t, "skills", fmt.Sprint(m.Skills, " ", m.SkillsOrigin), "1 disk")
}
