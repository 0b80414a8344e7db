package app

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hooktui/hooktui/docs"
	"github.com/hooktui/hooktui/replay/gatefile"
)

// sharing opens the app with a clipboard of its own.
func sharing(t *testing.T, width, height int) (d *driver, copied *string) {
	d, copied = shop(t, "13", width, height), new(string)
	d.exporter.copier = func(text string) (string, error) { *copied = text; return "", nil }
	d.ws.HookSet().Export.Text = func(file string) (string, error) {
		text, err := fs.ReadFile(docs.Examples, file)
		return string(text), err
	}
	return d, copied
}

func TestExportCopiesWithOrWithoutMasking(t *testing.T) {
	d, copied := sharing(t, 80, 24)
	d.expect(d.keys("e").text(), "▸ markdown", "masking on", "and found no secrets", "│ # Hook `stray_prints`")
	d.expect(d.keys("k").text(), "the bundle holds the payload of event 13")
	d.checkSize()
	d.expect(d.keys("j y").text(), "Copied the markdown")
	if d.expect(*copied, "# Hook `stray_prints`"); strings.Contains(*copied, "/home/dev") || len(d.overlays) > 0 {
		t.Error(*copied)
	}
	for _, name := range []string{"e", "m", "y"} { // faster than the export is made
		d.send(key(name))
	}
	d.settle().expect(*copied, "/home/dev/shop")
}

func TestExportListsWhatItMasksAndTakesMarks(t *testing.T) {
	d, copied := sharing(t, 80, 24)
	d.expect(d.keys("e a ab enter").text(), "Also mask ab", "at least 3 characters")
	d.expect(d.keys("ctrl+u coupon enter").text(), "masked 1 secret (marked)", "×  coupon")
	d.expect(d.keys("a nowhere enter").text(), `the marked text "nowhere" is not in this export`)
	if d.keys("u pgdown"); strings.Contains(d.text(), "×  coupon") {
		t.Error(d.text())
	}
	d.checkSize()
	if d.keys("esc e y"); strings.Contains(*copied, "coupon") || !strings.Contains(*copied, "REDACTED") {
		t.Error("the next export forgot the mark:", *copied)
	}
}

func TestExportAsksBeforeItOverwrites(t *testing.T) {
	d, _ := sharing(t, 160, 45)
	t.Chdir(t.TempDir())
	file := func() string { text, _ := os.ReadFile("mine"); return string(text) }
	d.expect(d.keys("e j s").text(), "Save as stray_prints-13.prompt.txt")
	if err := os.WriteFile("no", nil, 0o600); err != nil { // a file, where a folder would have to be made
		t.Fatal(err)
	}
	d.expect(d.keys("ctrl+u no/where enter").text(), "write no/where: ")
	d.expect(d.keys("ctrl+u mine enter").text(), "Saved mine")
	d.expect(d.keys("e s ctrl+u mine enter").text(), "That file exists. Overwrite it?")
	if d.keys("enter"); !strings.HasPrefix(file(), "<transcript") {
		t.Error(file())
	}
	if d.keys("enter y"); !strings.HasPrefix(file(), "# Hook") || len(d.overlays) > 0 {
		t.Error(file())
	}
}

func TestCopyTakesTheViewsText(t *testing.T) {
	d, copied := sharing(t, 80, 24)
	d.expect(d.keys("p y").text(), "Copied the prompt")
	if *copied != d.presenter.result.Decisions[d.selection.target().hook].Prompt {
		t.Error(*copied)
	}
	d.exporter.copier = func(string) (string, error) { return "", errors.New("too long") }
	d.expect(d.keys("y").text(), "Not copied: too long")
}

func TestExportFitsAnySize(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {5, 4}, {20, 8}, {40, 12}} {
		d, _ := sharing(t, size[0], size[1])
		d.keys("e k s").checkSize()
	}
}

func TestAWrappedLineOfThePreviewKeepsItsBar(t *testing.T) {
	d := shop(t, "13", 80, 24)
	d.ws.HookSet().Export.Text = func(string) (string, error) { return "", nil }
	d.keys("e")
	_, preview, _ := strings.Cut(d.text(), "# Hook")
	preview, _, _ = strings.Cut(preview, "\n╰")
	rows := strings.Split(preview, "\n")[1:]
	if len(rows) < 8 || slices.ContainsFunc(rows, func(row string) bool { return !strings.HasPrefix(row, "│ │") }) {
		t.Errorf("the preview is\n%s", preview)
	}
}

func TestExportNeverOverwritesAnInput(t *testing.T) {
	d, _ := sharing(t, 160, 45)
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mine", []byte("{version: 1, hooks: []}"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, _ = gatefile.Load(filepath.Join(os.Getenv("PWD"), "mine")) // a file without a hook is read all the same
	d.expect(d.keys("e s ctrl+u mine enter").text(), "mine is an input of this replay")
}

func TestMarkedTextStaysMaskedAfterAReload(t *testing.T) {
	k, copied := newDesk(t, 160, 45), ""
	k.exporter.copier = func(text string) (string, error) { copied = text; return "", nil }
	readFile := func(string) (string, error) { return k.file, nil }
	k.ws.HookSet().Export.Text = readFile
	k.keys("e a coupon enter esc")
	k.save("sound", "wise")
	k.ws.HookSet().Export.Text = readFile
	k.expect(k.keys("e").text(), "(marked)")
	if k.keys("y"); !strings.Contains(copied, "wise") || strings.Contains(copied, "coupon") {
		t.Errorf("the export is\n%s", copied)
	}
}
