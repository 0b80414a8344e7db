//go:build unix

package live

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/store"
)

func TestBookmarksChangeNoPromptReplyOrFire(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s.jsonl")
	lines := slices.Collect(bytes.Lines(must(os.ReadFile(fixture.Shop))))
	play := func(keepsBookmarks bool) (seen []string) {
		r := newRig(t, "", "{name: a, kind: llm_gate, events: [Stop], prompt: P, message: M, max_fires: 1000, "+
			"contexts: [user_messages]}")
		bookmarks := filepath.Join(os.Getenv("XDG_STATE_HOME"), "hooktui", "bookmarks")
		for n := len(lines) / 2; n <= len(lines); n += 7 {
			save(t, path, string(bytes.Join(lines[:n], nil)))
			if !keepsBookmarks {
				os.RemoveAll(bookmarks)
			}
			seen = append(seen, must(r.decide("Stop", fixture.Object{"transcript_path": path})))
		}
		if store.BookmarkOf(path).Saved == nil || len(r.prompts) < 2 {
			t.Errorf("no bookmark was left, or there were only %d prompts", len(r.prompts))
		}
		fires := must(os.ReadFile(must(store.FiresOf("s")).Path))
		return append(append(seen, r.prompts...), string(fires))
	}
	if got, want := play(true), play(false); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
