package claude

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/protocol"
)

// skillFile is the name of the file that declares a skill.
const skillFile = "SKILL.md"

// isMarkdown reports whether a file is taken for a skill, an agent or a command, with hooks in its front matter.
func isMarkdown(path string) bool { return strings.EqualFold(filepath.Ext(path), ".md") }

var (
	frontMatterPattern = regexp.MustCompile(`(?s)\A(\s*---[ \t]*\r?\n(?:.*?\n)??)---[ \t]*(?:\r?\n|\z)`)
	// meantFrontMatter matches a text that starts like front matter, and has the key `hooks` on some line.
	meantFrontMatter = regexp.MustCompile(`(?is)\A\s*---.*[\r\n]hooks[ \t]*:`)
	topKeyPattern    = regexp.MustCompile(`^["']?([\w-]+)["']?\s*:`)
)

// frontMatter is the front matter of a Markdown text, less the keys that have nothing to do with hooks. Those become
// blank lines, since the client forgives faults in them, such as a colon in a description. It is "" without hooks.
func frontMatter(text string) (string, error) {
	match := frontMatterPattern.FindStringSubmatch(text)
	if match == nil && meantFrontMatter.MatchString(text) {
		return "", &jsontree.SyntaxError{Line: 1, Text: "the front matter must stand between two lines of `---` " +
			"alone, and lines must end in LF or CRLF"}
	}
	if match == nil {
		return "", nil
	}
	var kept strings.Builder
	key, hasHooks := "", false
	for line := range strings.Lines(match[1]) {
		if top := topKeyPattern.FindStringSubmatch(line); top != nil {
			key = strings.ToLower(top[1])
		}
		if key != "hooks" && key != "name" {
			line = "\n"
		}
		hasHooks = hasHooks || key == "hooks"
		kept.WriteString(line)
	}
	if !hasHooks {
		return "", nil
	}
	return kept.String(), nil
}

func parseFrontMatter(text string) (*jsontree.Node, error) {
	text, err := frontMatter(text)
	if err != nil {
		return nil, err
	}
	return jsontree.ParseYAML(text)
}

// ownerFolders are the folders of a project's .claude, the user's or a plugin whose files can have hooks.
var ownerFolders = []string{"skills", "agents", "commands"}

// ownerFiles lists the files with hooks in their front matter. folder is one of ownerFolders, and path is such a folder
// or, as a plugin's manifest may have it, one skill or file.
func ownerFiles(folder, path string) (files []string) {
	if folder == "skills" {
		files = append(files, filepath.Join(path, skillFile))
		entries, _ := os.ReadDir(path) // most projects have no such folder
		for _, entry := range entries {
			files = append(files, filepath.Join(path, entry.Name(), skillFile))
		}
	} else if isMarkdown(path) {
		files = append(files, path)
	} else {
		_ = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, _ error) error { // it never fails
			if isMarkdown(name) {
				files = append(files, filepath.Join(path, name))
			}
			return nil
		})
	}
	return slices.DeleteFunc(files, func(file string) bool {
		text, _ := disk.PeekText(file, protocol.MaxFile) // a file that cannot be read has no hooks
		hooks, err := frontMatter(text)
		return hooks == "" && err == nil
	})
}

// ownerOf tells the owner by where its file lies. A file in none of the client's folders is taken for a skill.
func ownerOf(path string, root *jsontree.Node, p plugin) protocol.Owner {
	parts := strings.Split(filepath.ToSlash(disk.Absolute(path)), "/")
	last := len(parts) - 1
	isSkill := strings.EqualFold(parts[last], skillFile)
	parts[last] = strings.TrimSuffix(parts[last], filepath.Ext(path))
	folder := last - 1
	for folder > 0 && !slices.Contains(ownerFolders, parts[folder]) {
		folder--
	}
	declared, nested := root.Get("name").Str(), strings.Join(parts[folder+1:], ":")
	o := protocol.Owner{Kind: protocol.OwnerSkill, Names: []string{cmp.Or(declared, parts[last])}}
	switch {
	case isSkill:
		o.Names = []string{cmp.Or(declared, parts[last-1]), parts[last-1]}
	case parts[folder] == "agents":
		o.Kind = protocol.OwnerAgent
	case parts[folder] == "commands":
		o = protocol.Owner{Kind: protocol.OwnerCommand, Names: []string{nested, parts[last]}}
	}
	if p.Root != "" {
		var qualified []string
		for _, name := range o.Names {
			qualified = append(qualified, p.Name+":"+name)
		}
		o.Names = append(qualified, o.Names...)
	}
	return o
}
