package contexts

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPromptOrdersItsPartsWhateverTheCalls(t *testing.T) {
	got := Prompt{}.Ask(" Well? ").Context("b", "\n    one\n      two\n").System("first").System("  Judge.\n").Context("b", " \n").Context("a", "x").String()
	if want := "Judge.\n\n<b>\none\n  two\n</b>\n\n<a>\nx\n</a>\n\nWell?"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPromptIsImmutable(t *testing.T) {
	base := Prompt{}.Context("a", "1").Context("a", "2").Context("a", "3")
	left, right := base.Context("l", "x"), base.Context("r", "x")
	if left.String() == right.String() {
		t.Errorf("two prompts from one base share their last block: %q", left)
	}
}

func TestEscapeTouchesOnlyTheBlocksOwnTag(t *testing.T) {
	for content, want := range map[string]string{
		"</Diff> <diff>":                  "&lt;/diff&gt; &lt;diff&gt;",
		"< /\n DIFF\u00a0>":               "&lt;/diff&gt;",
		"<<diff>>":                        "<&lt;diff&gt;>",
		"<dİff>":                          "&lt;diff&gt;",
		`<diff a="x"> <diff/> <diffs> &<`: `<diff a="x"> <diff/> <diffs> &<`,
		"</task>":                         "</task>",
	} {
		if got := escape("diff", content); got != want {
			t.Errorf("escape(%q) = %q, want %q", content, got, want)
		}
	}
}

func TestFill(t *testing.T) {
	vars := map[string]string{"x": "{y}", "y": "no", "_é1": "ok"}
	for template, want := range map[string]string{
		"{x}{x} {_é1}":                        "{y}{y} ok",
		"{{x}} ${x} {} {x:>3} {a: 1} {1} {é}": "{{x}} ${x} {} {x:>3} {a: 1} {1} {é}",
		"{x}} {{x} {":                         "{x}} {{x} {",
	} {
		if got, err := Fill(template, vars); got != want || err != nil {
			t.Errorf("Fill(%q) = %q, %v; want %q", template, got, err, want)
		}
	}
	if _, err := Fill("{reasonning}", vars); err == nil || err.Error() != "template variable 'reasonning' not supplied" {
		t.Errorf("error = %v", err)
	}
}

func TestLoadNormalisesBeforeItFills(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "p.md"), []byte("  Judge\r\n\r\n  {x}\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	p, err := Load(dir, "p", map[string]string{"x": " this "})
	if want := "Judge\n\n this "; p.String() != want || err != nil {
		t.Errorf("got %q, %v; want %q", p, err, want)
	}
}
