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

// layers are the top-level folders of Go code, highest first; "." is this package. The manual imports nothing.
var layers = []string{".", "tui", "replay", "contexts", "sessions", "astdiff", "excerpt", "themes", "internal", "docs"}

func layerOf(pkg string) string {
	top, _, _ := strings.Cut(pkg, "/")
	return top
}

// forbidden says why one package of this module may not import another, or "" if it may.
func forbidden(from, to string) string {
	a, b := layerOf(from), layerOf(to)
	engine := func(pkg string) bool { return strings.HasPrefix(pkg, "replay/internal/") }
	switch {
	case slices.Index(layers, b) < slices.Index(layers, a):
		return "imports point down only"
	case b == "themes" && a != "themes" && a != "tui":
		return "themes serves tui alone"
	case engine(from) && b == "replay" && !engine(to):
		return "the engine imports no loader, judge or report"
	}
	return ""
}

func TestForbiddenImports(t *testing.T) {
	for _, c := range []struct {
		from, to string
		allowed  bool
	}{
		{"tui/cli", "themes", true},
		{"replay/gatefile", "replay", true},
		{"replay", "replay/internal/engine", true},
		{"sessions", "contexts/blocks", false},
		{"internal/shell", "excerpt", false},
		{"replay/report", "themes", false},
		{"replay/internal/engine", "replay/judge", false},
		{"replay/internal/declare", "replay/gatefile", false},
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
		if !slices.Contains(layers, layerOf(from)) {
			t.Errorf("%s is in none of the layers %v", name, layers)
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			if to, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/hooktui/hooktui/"); ours {
				checked++
				if why := forbidden(from, to); why != "" {
					t.Errorf("%s imports %s: %s", name, to, why)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}
