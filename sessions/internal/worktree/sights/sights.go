// Package sights reads what a transcript's records show of a file.
package sights

import (
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/hooktui/hooktui/internal/rawjson"
	"github.com/hooktui/hooktui/sessions/internal/worktree"
)

// The client's Read gives at most this many lines, and cuts each at this many UTF-16 units.
const (
	maxLines = 2000
	maxUnits = 2000
)

// Whole is the sight of a JSON string that holds a whole file. Anything else, null too, shows nothing.
func Whole(text rawjson.Value) worktree.Sight {
	return worktree.Sight{Text: text.Str(), Whole: text.IsString()}
}

// Original is the file before an edit, from the edit's toolUseResult. Where that lacks the text, its patch still
// tells what some of the lines were.
func Original(result rawjson.Value) worktree.Sight {
	var patch rawjson.Value
	for key, member := range result.Members() {
		switch string(key) {
		case "originalFile", "originalFileContents", "original_file":
			if member.IsString() {
				return Whole(member)
			}
		case "structuredPatch":
			patch = member
		}
	}
	if !patch.Truthy() {
		return worktree.Sight{}
	}
	return worktree.Sight{Fits: func(text string) bool {
		var lines []numbered
		for hunk := range patch.Elements() {
			n := number(hunk.Get("oldStart"))
			for line := range hunk.Get("lines").Elements() {
				if s := line.Str(); s != "" && (s[0] == ' ' || s[0] == '-') {
					lines, n = append(lines, numbered{n, s[1:]}), n+1
				}
			}
		}
		return fits(text, lines)
	}}
}

// Read is the sight of a Read's toolUseResult.
func Read(result rawjson.Value) worktree.Sight {
	var content rawjson.Value
	var start, count, total int
	for key, member := range result.Get("file").Members() {
		switch string(key) {
		case "content":
			content = member
		case "startLine":
			start = max(number(member), 1)
		case "numLines":
			count = number(member)
		case "totalLines":
			total = number(member)
		}
	}
	if !content.IsString() || start == 0 {
		return worktree.Sight{}
	}
	text := content.Str()
	if start == 1 && count == total && !hasCutLine(text) {
		return worktree.Sight{Text: text, Whole: true}
	}
	return worktree.Sight{Fits: func(file string) bool {
		var lines []numbered
		for i, line := range strings.Split(text, "\n") {
			if count > 0 {
				lines = append(lines, numbered{start + i, line})
			}
		}
		return strings.Count(file, "\n")+1 == total && fits(file, lines)
	}}
}

// Listing is the sight of numbered lines, as the model is shown them. entire says that the whole file was asked for.
func Listing(listing string, entire bool) worktree.Sight {
	var lines []numbered
	var texts []string
	rest := ""
	for line := range strings.SplitSeq(listing, "\n") {
		bare := strings.TrimLeft(line, " ")
		text := strings.TrimLeft(bare, "0123456789")
		n, err := strconv.Atoi(bare[:len(bare)-len(text)])
		text, arrow := strings.CutPrefix(text, "→")
		if tab := strings.HasPrefix(text, "\t"); err != nil || !arrow && !tab {
			if rest == "" {
				rest = line
			}
			continue
		} else if !arrow {
			text = text[1:]
		}
		entire = entire && n == len(lines)+1 && rest == ""
		lines, texts = append(lines, numbered{n, text}), append(texts, text)
	}
	// A file that ends in a line end is listed with an empty last line. Without one, the listing may have been trimmed.
	entire = entire && len(lines) > 0 && len(lines) < maxLines && texts[len(texts)-1] == "" && (rest == "" || rest == "<system-reminder>")
	if text := strings.Join(texts, "\n"); entire && !hasCutLine(text) {
		return worktree.Sight{Text: text, Whole: true}
	}
	return worktree.Sight{Fits: func(text string) bool { return fits(text, lines) }}
}

// Snippet is the sight of an edited_text_file attachment, which lists the lines around a change.
func Snippet(attachment rawjson.Value) worktree.Sight {
	snippet := attachment.Get("snippet").Str()
	length, measured := attachment.Get("rereadEntry", "contentLength").Number()
	return worktree.Sight{Fits: func(text string) bool {
		return snippet != "" && (!measured || int(length) == units(text)) && Listing(snippet, false).Fits(text)
	}}
}

type numbered struct {
	number int
	text   string
}

// fits reports whether text has the given lines. Indentation does not count, since a patch turns tabs into spaces.
func fits(text string, lines []numbered) bool {
	all := strings.Split(text, "\n")
	for _, line := range lines {
		if line.number < 1 || line.number > len(all) {
			return false
		}
		want, got := strings.TrimSpace(line.text), strings.TrimSpace(all[line.number-1])
		if got != want && !(len(line.text) >= maxUnits && strings.HasPrefix(got, want)) {
			return false
		}
	}
	return true
}

func hasCutLine(text string) bool {
	for line := range strings.SplitSeq(text, "\n") {
		if len(line) >= maxUnits && (units(line) == maxUnits || strings.HasSuffix(line, "truncated]")) {
			return true
		}
	}
	return false
}

// units is the length of a text in JavaScript.
func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

func number(v rawjson.Value) int {
	n, _ := v.Number()
	return int(n)
}

// GitStatus reads the status that the client gives the model at the start of a session and after a compaction.
func GitStatus(text, root string) (worktree.Status, bool) {
	_, text, found := strings.Cut(text, "\nStatus:\n")
	list, commits, _ := strings.Cut(text, "\nRecent commits:\n")
	status := worktree.ShortStatus(strings.TrimPrefix(list, "(clean)"), root)
	status.Head, _, _ = strings.Cut(strings.TrimSpace(commits), " ")
	return status, found
}
