package settings

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/replay/internal/jsontree"
	"github.com/hooktui/hooktui/replay/internal/node"
)

// SkillFile is the name of the file that declares a skill.
const SkillFile = "SKILL.md"

// IsMarkdown reports whether [Load] takes the file for a skill, an agent or a command, with hooks in its front matter.
func IsMarkdown(path string) bool { return strings.EqualFold(filepath.Ext(path), ".md") }

var (
	frontMatterPattern = regexp.MustCompile(`(?s)\A(\s*---[ \t]*\r?\n(?:.*?\n)??)---[ \t]*(?:\r?\n|\z)`)
	topKeyPattern      = regexp.MustCompile(`^["']?([\w-]+)["']?\s*:`)
)

// frontMatter is the front matter of a Markdown text, less the keys that have nothing to do with hooks. Those become
// blank lines, since the client forgives faults in them, such as a colon in a description. It is "" without hooks.
func frontMatter(text string) string {
	match := frontMatterPattern.FindStringSubmatch(text)
	if match == nil {
		return ""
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
		return ""
	}
	return kept.String()
}

func readFrontMatter(path string) (*jsontree.Node, error) {
	text, err := disk.ReadText(path, maxFile)
	if err != nil {
		return nil, err
	}
	root, err := jsontree.ParseYAML(frontMatter(text))
	if err != nil {
		return nil, node.Mistake{File: path, Line: 1, Err: fmt.Errorf("the front matter is not valid: %w", err)}
	}
	return root, nil
}

// ownerFolders are the folders of a project's .claude, the user's or a plugin whose files can have hooks.
var ownerFolders = []string{"skills", "agents", "commands"}

// ownerFiles lists the files with hooks in their front matter. folder is one of ownerFolders, and path is such a folder
// or, as a plugin's manifest may have it, one skill or file.
func ownerFiles(folder, path string) (files []string) {
	if folder == "skills" {
		files = append(files, filepath.Join(path, SkillFile))
		entries, _ := os.ReadDir(path) // most projects have no such folder
		for _, entry := range entries {
			files = append(files, filepath.Join(path, entry.Name(), SkillFile))
		}
	} else if IsMarkdown(path) {
		files = append(files, path)
	} else {
		_ = fs.WalkDir(os.DirFS(path), ".", func(name string, _ fs.DirEntry, _ error) error { // it never fails
			if IsMarkdown(name) {
				files = append(files, filepath.Join(path, name))
			}
			return nil
		})
	}
	return slices.DeleteFunc(files, func(file string) bool {
		text, _ := disk.PeekText(file, maxFile) // a file that cannot be read has no hooks
		return frontMatter(text) == ""
	})
}

// owner is the skill, command or agent in whose front matter a hook stands. The zero value is none.
type owner struct {
	kind string
	// names are those that it goes by, the usual one first.
	names []string
}

// The kinds of owner.
const (
	ownerSkill   = "skill"
	ownerCommand = "command"
	ownerAgent   = "agent"
)

// ownerOf tells the owner by where its file lies. A file in none of the client's folders is taken for a skill.
func ownerOf(path string, root *jsontree.Node, p plugin) owner {
	parts := strings.Split(filepath.ToSlash(absolute(path)), "/")
	last := len(parts) - 1
	isSkill := strings.EqualFold(parts[last], SkillFile)
	parts[last] = strings.TrimSuffix(parts[last], filepath.Ext(path))
	folder := last - 1
	for folder > 0 && !slices.Contains(ownerFolders, parts[folder]) {
		folder--
	}
	declared, nested := root.Get("name").Str(), strings.Join(parts[folder+1:], ":")
	o := owner{ownerSkill, []string{cmp.Or(declared, parts[last])}}
	switch {
	case isSkill:
		o.names = []string{cmp.Or(declared, parts[last-1]), parts[last-1]}
	case parts[folder] == "agents":
		o.kind = ownerAgent
	case parts[folder] == "commands":
		o = owner{ownerCommand, []string{nested, parts[last]}}
	}
	if p.root != "" {
		var qualified []string
		for _, name := range o.names {
			qualified = append(qualified, p.name+":"+name)
		}
		o.names = append(qualified, o.names...)
	}
	return o
}

// String is, for example, "the skill `season`".
func (o owner) String() string { return fmt.Sprintf("the %s `%s`", o.kind, o.names[0]) }
