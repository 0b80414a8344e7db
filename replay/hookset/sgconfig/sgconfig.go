// Package sgconfig reads the custom languages of a project from sgconfig.yml, the settings file of ast-grep.
package sgconfig

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/hooktui/hooktui/astdiff"
	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/shell"
	"github.com/hooktui/hooktui/replay/store"
)

// Name is the name of the file, which stands at the top of a project.
const Name = "sgconfig.yml"

const maxBytes = 1 << 20

// File is the custom languages that one file names.
type File struct {
	// Path has no symbolic link in it. Libraries are found from there, so that a link to a trusted file leads only to
	// that file's libraries.
	Path      string
	Languages []astdiff.Custom
}

type entry struct {
	// Library is a path, or a path for each target such as aarch64-apple-darwin.
	Library    yaml.Node `yaml:"libraryPath"`
	Extensions []string  `yaml:"extensions"`
	Expando    string    `yaml:"expandoChar"`
	Symbol     string    `yaml:"languageSymbol"`
}

// Read reads the file at path, and loads no library. A missing file has no languages.
func Read(path string) (File, error) {
	f := File{Path: store.TrustedName(path)}
	text, err := disk.ReadText(f.Path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	} else if err != nil {
		return f, err
	}
	var doc struct {
		Languages map[string]entry `yaml:"customLanguages"`
	}
	if err := yaml.Unmarshal([]byte(text), &doc); err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	for _, name := range slices.Sorted(maps.Keys(doc.Languages)) {
		e := doc.Languages[name]
		c := astdiff.Custom{Key: astdiff.Lang(name), Sigil: e.Expando, Symbol: cmp.Or(e.Symbol, "tree_sitter_"+name)}
		for _, extension := range e.Extensions {
			c.Extensions = append(c.Extensions, strings.TrimPrefix(extension, "."))
		}
		c.Library, err = e.library(filepath.Dir(f.Path))
		if utf8.RuneCountInString(e.Expando) > 1 {
			err = errors.New("expandoChar is more than one character")
		}
		if err != nil {
			c.Withheld = fmt.Sprintf("%s: %v", path, err)
		}
		f.Languages = append(f.Languages, c)
	}
	return f, nil
}

// library is the absolute path of the entry's library for this machine.
func (e entry) library(dir string) (string, error) {
	path := e.Library.Value
	if e.Library.Kind == yaml.MappingNode {
		var byTarget map[string]string
		if err := e.Library.Decode(&byTarget); err != nil {
			return "", err
		}
		path = byTarget[target()]
	}
	switch {
	case path == "":
		return "", fmt.Errorf("libraryPath names no library for %s", target())
	case filepath.IsAbs(path):
		return path, nil
	}
	return filepath.Join(dir, path), nil
}

// target is this machine as ast-grep names it, such as x86_64-unknown-linux-gnu.
func target() string {
	processors := map[string]string{"amd64": "x86_64", "arm64": "aarch64", "386": "i686"}
	systems := map[string]string{"linux": "unknown-linux-gnu", "darwin": "apple-darwin", "windows": "pc-windows-msvc"}
	return cmp.Or(processors[runtime.GOARCH], runtime.GOARCH) + "-" +
		cmp.Or(systems[runtime.GOOS], "unknown-"+runtime.GOOS)
}

// Use makes the file's languages those of this process. Without consent no library is ever loaded, and a hook that
// needs one is unknown.
func (f File) Use(consent bool) {
	languages := slices.Clone(f.Languages)
	if !consent {
		for i := range languages {
			languages[i].Withheld = fmt.Sprintf("it is code; allow it with `hooktui trust %s`", shell.Quote(f.Path))
		}
	}
	astdiff.UseCustom(languages)
}
