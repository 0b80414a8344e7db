package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/hooktui/hooktui/"

// tiers lists the packages from the highest to the lowest. A name stands for a folder and all below it, except
// "replay". A package may import from its own tier and from those below.
var tiers = [][]string{
	{"."},
	{"tui"},
	{"replay/workspace", "replay/history", "replay/query", "replay/export", "replay/live", "replay/hookset"},
	{
		"replay/bundle", "replay/inline", "replay/judge", "replay/lint", "replay/outcome", "replay/report",
		"replay/marks", "replay/respell", "replay/store",
	},
	{"replay/gatefile", "replay/pyhooks", "replay/settings"},
	{"replay"},
	{"replay/internal", "replay/checkout", "replay/stage"},
	{"contexts"},
	{"sessions"},
	{"astdiff", "excerpt", "themes"},
	{"internal", "docs"},
}

func within(pkg, folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") }

// tierOf is the index of a package's tier, or -1. A new folder under replay has none until it is listed.
func tierOf(pkg string) int {
	return slices.IndexFunc(tiers, func(tier []string) bool {
		return slices.ContainsFunc(tier, func(folder string) bool {
			return pkg == folder || folder != "replay" && within(pkg, folder)
		})
	})
}

func isPaneOrOverlay(pkg string) bool {
	return within(pkg, "tui/internal/panes") || within(pkg, "tui/internal/overlays")
}

// forbidden says why a package of this module may not have that import, or is "" if it may.
func forbidden(from, imported string) string {
	to, ours := strings.CutPrefix(imported, module)
	facesTerminal := strings.HasPrefix(imported, "github.com/charmbracelet/") || ours && within(to, "themes")
	switch {
	case facesTerminal && !within(from, "tui") && !within(from, "themes"):
		return "only tui faces the terminal"
	case ours && tierOf(to) < tierOf(from):
		return "imports point down only"
	case ours && isPaneOrOverlay(from) && isPaneOrOverlay(to) && !within(to, from):
		return "panes and overlays do not import each other"
	}
	return ""
}

func TestForbiddenImports(t *testing.T) {
	for _, c := range []struct {
		from, to string
		allowed  bool
	}{
		{"tui/cli", module + "themes", true},
		{"replay/workspace", module + "replay/gatefile", true},
		{"replay/gatefile", module + "replay", true},
		{"replay/gatefile", module + "replay/hookset", false},
		{"replay/internal/declare", module + "replay", false},
		{"sessions", module + "contexts/blocks", false},
		{"internal/shell", module + "excerpt", false},
		{"replay/report", module + "themes", false},
		{"replay/workspace", "github.com/charmbracelet/bubbletea", false},
		{"tui/internal/panes/decision", module + "tui/internal/overlays/plot", false},
	} {
		if why := forbidden(c.from, c.to); (why == "") != c.allowed {
			t.Errorf("%s importing %s: got %q, want allowed = %v", c.from, c.to, why, c.allowed)
		}
	}
}

// The files are parsed rather than built, so that those of every system are checked.
func TestImportsPointDown(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")) {
			return fs.SkipDir
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		from := path.Dir(filepath.ToSlash(name))
		if tierOf(from) < 0 {
			t.Errorf("%s is in none of the tiers", name)
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			checked++
			imported := strings.Trim(spec.Path.Value, `"`)
			if why := forbidden(from, imported); why != "" {
				t.Errorf("%s imports %s: %s", name, imported, why)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}
