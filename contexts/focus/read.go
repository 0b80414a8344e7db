package focus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hooktui/hooktui/internal/disk"
	"github.com/hooktui/hooktui/internal/display"
)

const maxFile = 1 << 20

// Read loads the config files into c, and returns the paths that it looked at, whether or not they exist. It never
// fails: for a broken file it uses the defaults, as the original script does, and adds to c.Notices.
func (c *Config) Read() (files []string) {
	g, p := &c.Grounding, &c.Practical
	if !g.Source.Inline {
		c.readSource(&g.Source, "CLAUDE_SKILLS_CONTEXT_FOCUS_CONFIG", "context-focus.json", map[string]setter{
			"enabled": flag(&g.Enabled), "level": level(&g.Level, GroundingLevels()),
			"autoEscalateOnSessionSize": flag(&g.AutoEscalateOnSessionSize),
			"injectEveryPrompt":         flag(&g.InjectEveryPrompt),
			"limitSkillCatalogHints":    flag(&g.LimitSkillCatalogHints),
			"manySkillsThreshold":       number(&g.ManySkillsThreshold),
		})
		files = append(files, g.Source.Path)
		if c.Rules != Script && g.Source.Path != "" {
			files = append(files, c.readOverride())
		}
	}
	if !p.Source.Inline {
		c.readSource(&p.Source, "CLAUDE_SKILLS_PRACTICAL_FOCUS_CONFIG", "practical-focus.json", map[string]setter{
			"enabled": flag(&p.Enabled), "level": level(&p.Level, PracticalLevels()),
			"injectEveryPrompt":        flag(&p.InjectEveryPrompt),
			"recommendDeploymentSkill": flag(&p.RecommendDeploymentSkill),
			"requireValidationSteps":   flag(&p.RequireValidationSteps),
		})
		files = append(files, p.Source.Path)
	}
	return slices.DeleteFunc(files, func(path string) bool { return path == "" })
}

func (c *Config) noticef(path, format string, args ...any) {
	c.Notices = append(c.Notices, path+": "+fmt.Sprintf(format, args...))
}

func (c *Config) readSource(s *Source, variable, name string, setters map[string]setter) {
	named := cmp.Or(s.Path, os.Getenv(variable))
	s.Path = named
	if named == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			s.Found = "the defaults, since there is no home folder"
			return
		}
		s.Path = filepath.Join(home, ".claude", "learning", name)
	}
	members, err := readObject(s.Path, c.Rules)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.Found = "the defaults, since there is no " + s.Path
		if named != "" {
			c.noticef(s.Path, "there is no such file, so the defaults apply")
		}
		return
	case err != nil:
		s.Found = "the defaults, since " + s.Path + " is broken"
		c.noticef(s.Path, "%v, so the defaults apply", err)
		return
	}
	s.Found = s.Path
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if set, known := setters[key]; !known {
			c.noticef(s.Path, "%q is ignored; the nearest key is %q", display.Brief(key, 60),
				display.NearestName(key, slices.Sorted(maps.Keys(setters))))
		} else if problem := set(members[key]); problem != "" {
			c.noticef(s.Path, "%q is %s, %s", key, display.Brief(string(members[key]), 60), problem)
		}
	}
}

// readOverride honours the one key that the state file beside the config may override.
func (c *Config) readOverride() (path string) {
	g := &c.Grounding
	path = filepath.Join(filepath.Dir(g.Source.Path), "context-focus-state.json")
	members, err := readObject(path, c.Rules)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.noticef(path, "%v, so it overrides nothing", err)
	}
	if value, ok := members["injectEveryPrompt"]; ok {
		if problem := flag(&g.InjectEveryPrompt)(value); problem != "" {
			c.noticef(path, `"injectEveryPrompt" is %s, %s`, display.Brief(string(value), 60), problem)
		}
		g.Source.Found += fmt.Sprintf("; %s sets injectEveryPrompt to %t", filepath.Base(path), g.InjectEveryPrompt)
	}
	return path
}

func readObject(path, rules string) (members map[string]json.RawMessage, err error) {
	text, err := disk.ReadText(path, maxFile)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return nil, fmt.Errorf("it cannot be read (%w)", err)
	}
	if rules == Script && startsWithBOM(path) {
		return nil, errors.New("it starts with a byte order mark (BOM), which the script takes for invalid JSON")
	}
	err = json.Unmarshal([]byte(text), &members)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d is not valid JSON (%w)", 1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"),
			err)
	}
	if err != nil || members == nil {
		return nil, errors.New("it is not a JSON object")
	}
	return members, nil
}

func startsWithBOM(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, 3))
	return slices.ContainsFunc([]string{"\uFEFF", "\xff\xfe", "\xfe\xff"}, func(mark string) bool {
		return bytes.HasPrefix(head, []byte(mark))
	})
}

// A setter stores a key's value, converted as JavaScript would convert it: the text "5" counts as a number. It returns
// a remark if the value is odd, and otherwise "".
type setter func(raw json.RawMessage) (problem string)

func decode(raw json.RawMessage) (value any) {
	if json.Unmarshal(raw, &value) != nil { // only a number too large for a float
		return math.MaxFloat64
	}
	return value
}

func flag(to *bool) setter {
	return func(raw json.RawMessage) string {
		value := decode(raw)
		*to = value != nil && value != false && value != 0.0 && value != ""
		if _, ok := value.(bool); ok {
			return ""
		}
		return fmt.Sprintf("which counts as %t; write true or false, with no quotes", *to)
	}
}

func level(to *string, levels []string) setter {
	return func(raw json.RawMessage) string {
		*to, _ = decode(raw).(string)
		switch {
		case slices.Contains(levels, *to):
			return ""
		case slices.Contains(levels, strings.ToLower(*to)):
			return fmt.Sprintf("which reads as balanced, since case counts; write %q", strings.ToLower(*to))
		case strings.EqualFold(*to, "off"):
			return `which is no level and reads as balanced; to switch it off, set "enabled" to false`
		}
		return "which reads as balanced; the levels are " + strings.Join(levels, ", ")
	}
}

func number(to *float64) setter {
	return func(raw json.RawMessage) string {
		var err error
		switch value := decode(raw).(type) {
		case nil:
			return ""
		case float64:
			*to = value
			return ""
		case bool:
			*to = 0
			if value {
				*to = 1
			}
		case string:
			*to, err = strconv.ParseFloat(cmp.Or(strings.TrimSpace(value), "0"), 64)
		default:
			err = strconv.ErrSyntax
		}
		if err != nil || math.IsNaN(*to) || math.IsInf(*to, 0) {
			*to = math.MaxFloat64
			return "which is no number, so no count of skills reaches it"
		}
		return fmt.Sprintf("which counts as %g; write a number", *to)
	}
}
