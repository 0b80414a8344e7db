package app

import (
	"testing"

	"github.com/hooktui/hooktui/replay/marks"
)

func TestEachMarkGoesToTheFileAtOnce(t *testing.T) {
	d := shop(t, "13", 160, 45)
	t.Chdir(t.TempDir())
	saved := func(want ...string) {
		t.Helper()
		all, err := marks.Read("marks.json")
		if err != nil || len(all) != len(want) || len(all) > 0 && (all[0].Should != want[0] || all[0].Event != "13") {
			t.Fatalf("the file has %+v, %v; want %v", all, err, want)
		}
	}
	d.expect(d.keys("m").text(), "Keep marks in which file?")
	d.expect(d.keys("enter").text(), "marked: should fire")
	saved(marks.Fire)
	d.expect(d.keys("X").text(), "marked: should not fire")
	saved(marks.Pass)
	d.keys("X")
	saved()
}
