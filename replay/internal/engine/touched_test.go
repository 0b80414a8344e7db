package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/internal/engine"
	"github.com/hooktui/hooktui/sessions"
)

func TestTouchedFilesAreThoseWithAnEditWhoseLastResultIsNoError(t *testing.T) {
	declared := hooks(t, `{kind: llm_nudge, events: [UserPromptSubmit], prompt: p, message: m,`+
		` blocks: {files: {expr: '",".join(session.touched_files) + "."'}}}`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		var lines []object
		var paths, want []string // for each edit; for each prompt
		var failed []bool
		for turn := range 12 {
			answered := len(paths)
			if answered > 0 && random.IntN(3) == 0 {
				answered = random.IntN(answered)
			} else {
				paths, failed = append(paths, fmt.Sprintf("/p/%d.py", random.IntN(3))), append(failed, false)
				input := object{"file_path": paths[answered], "old_string": "a", "new_string": "b"}
				lines = append(lines, fixture.Call(fmt.Sprint("c", answered), "Edit", input))
			}
			failed[answered] = random.IntN(4) > 0
			lines = append(lines, fixture.Result(fmt.Sprint("c", answered), failed[answered]), fixture.User(fmt.Sprint(turn)))
			var touched []string
			for first, path := range paths {
				for i := range paths {
					if paths[i] == path && !failed[i] && slices.Index(paths, path) == first && !slices.Contains(touched, path) {
						touched = append(touched, path)
					}
				}
			}
			want = append(want, strings.Join(touched, ",")+".")
		}
		prompts := slices.DeleteFunc(slices.Clone(session(t, lines...).Events()), func(ev *sessions.Event) bool {
			return ev.Name != sessions.UserPromptSubmit
		})
		eng := engine.New(declared, engine.Options{})
		inOrder := slices.Sorted(slices.Values(random.Perm(len(want))))
		for _, i := range append(inOrder, random.Perm(len(want))...) {
			equal(t, eng.Explain(prompts[i]).Decisions[0].Layered[0].Text, want[i])
		}
	}
}
