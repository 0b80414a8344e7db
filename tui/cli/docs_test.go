package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hooktui/hooktui/internal/fixture"
	"github.com/hooktui/hooktui/replay/gatefile"
)

// A page is the README or one page of the manual.
type page struct{ path, text string }

func manual(t *testing.T) []page {
	paths, err := filepath.Glob(fixture.Path("docs", "*.md"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no manual: %v", err)
	}
	var pages []page
	for _, path := range append(paths, fixture.Path("README.md")) {
		pages = append(pages, readPage(t, path))
	}
	return pages
}

func readPage(t *testing.T, path string) page {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return page{path, string(text)}
}

func (p page) name() string { return filepath.Base(p.path) }

var (
	fence    = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	codeSpan = regexp.MustCompile("`[^`]+`")
	link     = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notSlug  = regexp.MustCompile(`[^\pL\pN _-]`)
	longFlag = regexp.MustCompile("[\\s`](--[a-z][a-z-]*)")
)

func (p page) blocks(language string) (blocks []string) {
	for _, match := range fence.FindAllStringSubmatch(p.text, -1) {
		if match[1] == language {
			blocks = append(blocks, match[2])
		}
	}
	return blocks
}

func (p page) prose() string { return fence.ReplaceAllString(p.text, "") }

// anchors are the page's headings as GitHub names them.
func (p page) anchors() (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(p.prose(), -1) {
		anchors = append(anchors, strings.ReplaceAll(notSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestManualLinksResolve(t *testing.T) {
	for _, p := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(p.prose(), ""), -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(match[1], "#")
			target := p.path
			if file != "" {
				target = filepath.Join(filepath.Dir(p.path), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", p.name(), file)
			} else if anchor != "" && !slices.Contains(readPage(t, target).anchors(), anchor) {
				t.Errorf("%s links to %s, which is no heading", p.name(), match[1])
			}
		}
	}
}

func TestManualGateFilesLoad(t *testing.T) {
	loaded := 0
	for _, p := range manual(t) {
		for _, block := range p.blocks("yaml") {
			if !strings.Contains("\n"+block, "\nversion:") {
				continue
			}
			loaded++
			if file, err := gatefile.ParseFile(p.name(), block); err != nil || len(file.Hooks)+len(file.Tests) == 0 {
				t.Errorf("%s: %d hooks, %v, in:\n%s", p.name(), len(file.Hooks), err, block)
			}
		}
	}
	if loaded == 0 {
		t.Error("the manual shows no gate file")
	}
}

// helpLists returns the commands and the flags that the help shows.
func helpLists() (commands, flags []string) {
	root := rootCommand()
	root.InitDefaultHelpFlag()
	root.InitDefaultVersionFlag()
	root.InitDefaultCompletionCmd()
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		commands = append(commands, cmd.CommandPath())
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { flags = append(flags, "--"+flag.Name) })
	}
	slices.Sort(flags)
	return commands, slices.Compact(flags)
}

func (p page) flags() (flags []string) {
	for _, match := range longFlag.FindAllStringSubmatch(p.text, -1) {
		flags = append(flags, match[1])
	}
	return flags
}

func TestManualNamesOnlyRealFlags(t *testing.T) {
	ofOtherPrograms := map[string][]string{
		"codex.md":    {"--show-toplevel"},
		"debugger.md": {"--wait"},
		"testing.md":  {"--token", "--depth"},
		"prompts.md": {"--print", "--output-format", "--json-schema", "--model", "--system-prompt-file", "--tools",
			"--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence", "--settings"},
		"run.md":      {"--budget", "--staged"},
		"sessions.md": {"--fix", "--output-format", "--verbose", "--include-hook-events", "--replay-user-messages"},
	}
	_, own := helpLists()
	scripts, _ := filepath.Glob(fixture.Path("scripts", "*.py"))
	for _, script := range scripts {
		for _, match := range regexp.MustCompile(`"(--[a-z-]+)"`).FindAllStringSubmatch(readPage(t, script).text, -1) {
			own = append(own, match[1])
		}
	}
	for _, p := range manual(t) {
		for _, flag := range p.flags() {
			if !slices.Contains(own, flag) && !slices.Contains(ofOtherPrograms[p.name()], flag) {
				t.Errorf("%s names %s, which no command has; if it is another program's, list it in this test",
					p.name(), flag)
			}
		}
	}
}

func TestManualListsEveryCommandAndFlag(t *testing.T) {
	p := readPage(t, fixture.Path("docs", "commands.md"))
	commands, flags := helpLists()
	for _, command := range commands {
		if !regexp.MustCompile("(?m)^\\| `" + command + "[ `]").MatchString(p.text) {
			t.Errorf("commands.md has no row for %s", command)
		}
	}
	for _, flag := range flags {
		if !slices.Contains(p.flags(), flag) {
			t.Errorf("commands.md lacks %s", flag)
		}
	}
}
