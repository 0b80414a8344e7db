package patch

import "testing"

var updates = []struct{ before, hunks, after string }{
	{"a\nb\n", "@@\n-a\n+c\n", "c\nb\n"},
	{"apples\r\npears\r\nplums\r\n", "@@\n pears\n+quinces\n plums\n", "apples\r\npears\r\nquinces\r\nplums\r\n"},
	{"f\nx\ng\nx\n", "@@ g\n-x\n+y\n", "f\nx\ng\ny\n"},
	{"x\nx\n", "@@\n-x\n+y\n*** End of File\n", "x\ny\n"},
	{"x\nx\n", "-x\n+y\n@@\n-x\n+z\n", "y\nz\n"},
	{"a  \n", "@@\r\n-a\r\n+b\r\n", "b\n"},
	{"a", "@@\n+b\n", "a\nb\n"},
	{"*** End Patch\na\n", "@@\n *** End Patch\n-a\n", "*** End Patch\n"},
	{"a\n", "@@\n-b\n+c\n", ""},
}

func TestApply(t *testing.T) {
	for _, c := range updates {
		got, ok := Apply(c.before, Parse(Wrap(string(Update) + "f\n" + c.hunks))[0].Hunks())
		if got != c.after || ok != (c.after != "") {
			t.Errorf("%q on %q: got %q, want %q", c.hunks, c.before, got, c.after)
		}
	}
}

func TestInCommand(t *testing.T) {
	want := Wrap("*** Delete File: a")
	if text, dir, _ := InCommand("cd 'my docs' && apply_patch <<\"P\"\n" + want + "\nP\n"); text != want || dir != "my docs" {
		t.Errorf("got %q in %q", text, dir)
	}
	if _, _, ok := InCommand("cat <<P\n" + want + "\nP"); ok {
		t.Error("a patch that is only printed was taken")
	}
}

func FuzzPatch(f *testing.F) {
	for _, c := range updates {
		f.Add(c.before, Wrap("*** Add File: n\n+1\n*** Update File: f\n*** Move to: g\n"+c.hunks))
	}
	f.Add("a\nb\n", "@@ -1,2 +1,2 @@\n-a\n+c\n b\n")
	f.Fuzz(func(t *testing.T, before, text string) {
		ApplyUnified(before, text)
		for _, file := range Parse(text) {
			Apply(before, file.Hunks())
			if again := Parse(Wrap(file.Text)); len(again) != 1 || again[0].Path != file.Path {
				t.Fatalf("%+v alone is %+v", file, again)
			}
		}
	})
}
