package checkout_test

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/internal/gitstore"
	"github.com/hooktui/hooktui/replay/checkout"
	"github.com/hooktui/hooktui/sessions"
)

func TestACopyEqualsTheTreeAtEveryEventOfCodex(t *testing.T) {
	dir, r := fixture.Recording("codex-ledger"), fixture.NewRepo(t)
	r.Must("rm -rf .git && git clone -qb main '" + filepath.Join(dir, "repo.bundle") + "' .")
	s := must(sessions.Open(fixture.CodexLedger, sessions.Options{}))
	defer s.Close()
	rows := fixture.ReadLines[truth](t, filepath.Join(dir, "truth.jsonl"))
	if len(rows) != len(s.Events()) {
		t.Fatalf("%d events, and the client ran hooks at %d", len(s.Events()), len(rows))
	}
	c := newCopy(t, checkout.Options{Session: s, Project: r.Dir, Unconfined: true})
	for i, e := range s.Events() {
		check(t, c.Move(e))
		got := texts(c.Top())
		for name, text := range got {
			got[name] = fmt.Sprintf("%x", sha256.Sum256([]byte(text)))
		}
		if wrong := gitstore.Differences(got, rows[i].Tree); len(wrong) > 0 || e.Name != rows[i].Payload.Name {
			t.Errorf("event %d (%s, recorded as %s): %v are wrong", e.Number, e.Name, rows[i].Payload.Name, wrong)
		}
		compare(t, r, c, e, rows[i], true)
	}
}
