package redact

import (
	"os"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/hooktui/hooktui/internal/lazy"
)

// What a home folder becomes: still an absolute path, so that hooks treat the paths under it as before.
const (
	Home = "/home/user"
	// DashedHome is Home within the name of a project's folder of transcripts.
	DashedHome = "-home-user"
)

// homeRoot is the home folder at the start of a path, such as /Users/ann or C:\Users\ann.
var homeRoot = lazy.Regexp(
	`^(?:(?:/var|/usr|/mnt/[a-z])?/(?:home|Users)/[^/]+|[A-Za-z]:[\\/]Users[\\/][^\\/]+|/root(?:/|$))`)

// Homes lists this machine's home folder, and those that the paths of a recording lie in.
func Homes(paths ...string) []string {
	own, _ := os.UserHomeDir() // without one there is none to hide
	homes := []string{own}
	for _, path := range paths {
		if match := homeRoot().FindString(path); match != "" {
			homes = append(homes, match)
		} else if before, _, ok := strings.Cut(path, "/.claude/projects/"); ok {
			homes = append(homes, before)
		}
	}
	return homes
}

// A home is one spelling of a home folder.
type home struct {
	text, mask string
	// shallow means a folder such as /root, whose name is also an ordinary word.
	shallow bool
}

func spellings(folders []string) (homes []home) {
	for _, folder := range folders {
		if folder = strings.TrimRight(folder, `/\`); len(folder) < 3 || strings.HasPrefix(Home+"/", folder+"/") {
			continue
		}
		shallow := strings.Count(folder, "/")+strings.Count(folder, `\`) < 2
		homes = append(homes, home{folder, Home, shallow}, home{dashed(folder), DashedHome, shallow})
		if strings.Contains(folder, `\`) {
			homes = append(homes, home{text: strings.ReplaceAll(folder, `\`, `\\`), mask: Home},
				home{text: strings.ReplaceAll(folder, `\`, "/"), mask: Home})
		}
	}
	slices.SortStableFunc(homes, func(a, b home) int { return len(b.text) - len(a.text) })
	return homes
}

// dashed spells a folder as the client does in the name of a project's folder: with a dash for each UTF-16 unit that
// is no ASCII letter or digit, so that an emoji becomes two.
func dashed(folder string) string {
	var name []byte
	for _, unit := range utf16.Encode([]rune(folder)) {
		if unit >= 0x80 || !isAlnum(byte(unit)) {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	return string(name)
}

func (m *Masker) maskHomes(text string) string {
	for _, h := range m.homes {
		var out strings.Builder
		done := 0
		for at := next(text, 0, h.text); at >= 0; at = next(text, at+len(h.text), h.text) {
			if h.standsAt(text, at) {
				out.WriteString(text[done:at] + h.mask)
				done = at + len(h.text)
				m.paths++
			}
		}
		if done > 0 {
			text = out.String() + text[done:]
		}
	}
	return text
}

// standsAt tells the folder from a longer name that starts or ends like it.
func (h home) standsAt(text string, at int) bool {
	end := at + len(h.text)
	switch {
	case end < len(text) && (isAlnum(text[end]) || text[end] == '_'):
		return false
	case h.shallow && h.mask == DashedHome:
		return at > 0 && text[at-1] == '/'
	case h.shallow:
		return startsWord(text, at) && (at == 0 || strings.IndexByte("<._-", text[at-1]) < 0)
	}
	return true
}
