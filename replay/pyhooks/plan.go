package pyhooks

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/python"
)

const maxSourceBytes = 4 << 20

// HasHooks reports whether the folder holds a Python file that would be loaded. It runs nothing.
func HasHooks(dir string) bool {
	modules, err := plan(dir)
	return err == nil && slices.ContainsFunc(modules, func(m python.Module) bool { return m.Module != "" })
}

// planAll lists the modules of all paths, each once, and maps each folder to the way in which the user wrote it.
func planAll(paths []string, project string) (all []python.Module, shown map[string]string, err error) {
	shown = map[string]string{}
	for _, path := range paths {
		modules, err := plan(path)
		if err != nil {
			return nil, nil, err
		}
		for _, m := range modules {
			if project != "" {
				m.Project, _ = filepath.Abs(project) // it cannot fail where plan did not
			}
			if !slices.ContainsFunc(all, func(other python.Module) bool { return other.File == m.File }) {
				all = append(all, m)
			}
			shown[m.Folder] = path
			if absolute, _ := filepath.Abs(path); absolute == m.File {
				shown[m.Folder] = filepath.Dir(path)
			}
		}
	}
	shareManifests(all)
	return all, shown, nil
}

// plan lists the modules of a folder in their order, or the one of a file.
func plan(path string) ([]python.Module, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		m := inFolder(filepath.Dir(path))
		m.File, m.Module = path, strings.ReplaceAll(stem(path), ".", "_")
		_, err := disk.ReadText(path, maxSourceBytes)
		return []python.Module{m}, err
	}
	base := inFolder(path)
	modules := walk(base, path, "")
	early := func(m python.Module) int { return -slices.Index([]string{"conf", ""}, m.Module) }
	slices.SortStableFunc(modules, func(a, b python.Module) int {
		return cmp.Or(cmp.Compare(early(a), early(b)), cmp.Compare(a.Module, b.Module))
	})
	return modules, nil
}

func shareManifests(modules []python.Module) {
	var manifests []string
	for _, m := range modules {
		if path := manifestOf(m.Folder); m.Pack != "" && !slices.Contains(manifests, path) {
			manifests = append(manifests, path)
		}
	}
	for i := range modules {
		modules[i].Manifests = manifests
	}
}

func manifestOf(folder string) string { return filepath.Join(filepath.Dir(folder), "pack.toml") }

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func inFolder(folder string) python.Module {
	m := python.Module{Folder: folder, Package: identifier(filepath.Base(folder))}
	parent := filepath.Dir(folder)
	if disk.Exists(manifestOf(folder)) {
		m.Pack = packName(parent)
		m.Package, m.Prefix = "captain_hook._packs."+identifier(m.Pack), m.Pack+"."
		if packs := filepath.Dir(parent); filepath.Base(packs) == "builtin_packs" {
			m.BuiltinPacks = packs
			m.Package = "captain_hook.builtin_packs." + filepath.Base(parent) + "." + filepath.Base(folder)
		}
	} else if info, err := os.Stat(filepath.Join(folder, "__init__.py")); err == nil && info.Size() > 0 {
		m.Prefix = filepath.Base(folder) + "."
	}
	return m
}

// packName is the name of the plugin that holds the pack, or else of the pack's own folder.
func packName(dir string) string {
	if filepath.Base(dir) != "capt-hook" {
		return filepath.Base(dir)
	}
	plugin := filepath.Dir(dir)
	var manifest struct{ Name string }
	if text, err := disk.ReadText(filepath.Join(plugin, ".claude-plugin", "plugin.json"), 1<<20); err == nil {
		_ = json.Unmarshal([]byte(text), &manifest) // without a name the folder's will do
	}
	return cmp.Or(manifest.Name, filepath.Base(plugin))
}

func identifier(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return r
		}
		return '_'
	}, name)
}

// walk lists what is loaded without being named. A pack has no subpackages, conf.py or __init__.py.
func walk(base python.Module, dir, parent string) []python.Module {
	var modules []python.Module
	entries, _ := os.ReadDir(dir) // a folder that cannot be read holds nothing to load
	for _, entry := range entries {
		m, name := base, stem(entry.Name())
		m.File, m.Module = filepath.Join(dir, entry.Name()), parent+name
		switch {
		case entry.Name() == "__init__.py" && base.Pack == "":
			m.Module = strings.TrimSuffix(parent, ".")
			modules = append(modules, m)
		case strings.HasPrefix(name, "_") || strings.HasPrefix(name, "test_") ||
			strings.Contains(name, ".") || name == "":
		case name == "conftest" || name == "conf" && base.Pack != "":
		case entry.IsDir():
			if disk.Exists(filepath.Join(m.File, "__init__.py")) && name != "tests" && base.Pack == "" {
				modules = append(modules, walk(base, m.File, m.Module+".")...)
			}
		case strings.EqualFold(filepath.Ext(m.File), ".py") && wanted(m.File):
			modules = append(modules, m)
		}
	}
	return modules
}

func wanted(file string) bool {
	text, err := disk.ReadText(file, maxSourceBytes)
	return err == nil && !strings.Contains("\n"+text, "\n__capt_hook_skip__ = True")
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
