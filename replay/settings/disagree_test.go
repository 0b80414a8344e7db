package settings

import (
	"testing"

	"github.com/hooktui/hooktui/sessions"
)

func TestPathsAndTimesAreNoDisagreement(t *testing.T) {
	for _, c := range []struct {
		then, now string
		differs   bool
	}{
		{"/home/dev/a.py:3: unused", "/tmp/copy/a.py:3: unused", false},
		{"2 failed in 0.31s", "2 failed in 1.2s", false},
		{"now 2026-12-01T10:00:00Z", "now 2027-01-05T08:30:12Z", false},
		{"Tue Dec  1 10:00:00 UTC 2026", "Wed Jan 13 09:01:02 UTC 2027", false},
		{"2 failed in 0.31s", "3 failed in 0.31s", true},
		{"src/a.py is wrong", "src/b.py is wrong", true},
	} {
		blocked := func(why string) sessions.HookRun {
			return sessions.HookRun{Outcome: sessions.RunBlocked,
				Message: why}
		}
		if got := difference(blocked(c.then), blocked(c.now), "now"); (got != "") != c.differs {
			t.Errorf("%q and %q: %q", c.then, c.now, got)
		}
	}
}
