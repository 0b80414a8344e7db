// Typecheck checks the types of the module's packages and tests for other systems, given as arguments such as
// darwin/arm64. It compiles nothing, so it needs no C compiler for them, and it leaves uses of C unchecked.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	for _, system := range os.Args[1:] {
		if err := check(system); err != nil {
			log.Fatalf("%s:\n%v", system, err)
		}
	}
}

// listed is a package as go list describes it.
type listed struct {
	ImportPath, Name, Dir string
	GoFiles, CgoFiles     []string
	ImportMap             map[string]string
	Module                struct{ Main bool }

	checked map[string]*types.Package // all so far, by import path
}

func (p *listed) Import(path string) (*types.Package, error) {
	if mapped, ok := p.ImportMap[path]; ok {
		path = mapped
	}
	if imported := p.checked[path]; imported != nil {
		return imported, nil
	}
	return nil, fmt.Errorf("%s was not listed", path)
}

func check(system string) error {
	goos, arch, _ := strings.Cut(system, "/")
	list := exec.Command("go", "list", "-deps", "-test", "-json", "./...") // each package follows those that it imports
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+goos, "GOARCH="+arch, "CGO_ENABLED=1"), os.Stderr
	out, err := list.Output()
	if err != nil {
		return err
	}
	var faults []error
	positions, checked := token.NewFileSet(), map[string]*types.Package{"unsafe": types.Unsafe}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		p := &listed{checked: checked}
		if err := decoder.Decode(p); err != nil {
			return err
		}
		if p.Name == "unsafe" || strings.HasSuffix(p.ImportPath, ".test") {
			continue
		}
		var files []*ast.File
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
			file, err := parser.ParseFile(positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			files = append(files, file)
		}
		config := types.Config{
			Importer: p, FakeImportC: true, IgnoreFuncBodies: !p.Module.Main, Sizes: types.SizesFor("gc", arch),
		}
		config.Error = func(err error) {
			if p.Module.Main {
				faults = append(faults, err)
			}
		}
		path, _, _ := strings.Cut(p.ImportPath, " ")
		checked[p.ImportPath], _ = config.Check(path, positions, files, nil) // Error has had each fault
	}
	return errors.Join(faults...)
}
